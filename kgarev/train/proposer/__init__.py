"""Training the proposer: questions made from a schema and sentence frames, and a LoRA adapter."""
