"""Text as evidence: a user's documents, web search, and the check that a passage says what is claimed."""
