"""What happens around the loop: follow-ups, routing, the literature, and cases that no reading settles."""
