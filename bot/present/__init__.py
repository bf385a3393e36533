"""A result and a language in, a neutral report out. All user-facing text lives here."""
