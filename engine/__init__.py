"""Mathematics on frozen dataclasses: no I/O, words, clock or global random state."""
