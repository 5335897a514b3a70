"""The proposer that finds the claims which a text makes."""
