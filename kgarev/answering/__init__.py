"""The ways of concluding: from reviewed triplets to a value, and to words with citations."""
