"""Fact-checking a text: its claims are found, then go through Ground and Review."""
