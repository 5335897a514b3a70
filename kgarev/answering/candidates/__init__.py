"""Concluding by weighing candidates: the diseases that fit a story, and an exam question's options."""
