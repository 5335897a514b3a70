"""Checks of a reading against the question's words, so that no condition is dropped silently."""
