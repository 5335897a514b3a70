"""What comes before the loop in a chat: small talk, and follow-ups to rewrite."""
