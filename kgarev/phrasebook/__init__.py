"""How people word relations. The proposer is trained on it, and claims in a text are read by it."""
