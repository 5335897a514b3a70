"""Generate, Ground, Review, Revise, Answer: one file a step, joined in loop.py."""
