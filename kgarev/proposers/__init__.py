"""Who proposes triplets: the reader, the graph's neighbours, a model's knowledge, a text, or the caller."""
