"""Score lists as people keep them: a file's bytes in, its scores out."""
