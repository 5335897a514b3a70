"""Measuring answers against question sets, beside baselines and ablations."""
