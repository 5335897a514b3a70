"""The evidence map of an answer, and prose that is checked against it."""
