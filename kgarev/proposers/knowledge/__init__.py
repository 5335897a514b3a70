"""The proposers that draw on a language model's own knowledge of medicine."""
