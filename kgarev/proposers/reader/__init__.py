"""The proposer that reads a question's own claims, with a small tuned model."""
