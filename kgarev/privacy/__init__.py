"""What may leave this machine, and where it goes."""
