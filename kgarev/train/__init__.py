"""Training the reviewer, the proposer and the writer."""
