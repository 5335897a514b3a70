"""Builds the loop and its parts from the settings."""
