"""The proposers that need no language model: they give what the graph records around the names of a case."""
