"""Graph embeddings: training them with PyKEEN, reading those a user trained, and ranking with them."""
