"""The use-cases, synchronous, shared by Discord and the terminal."""
