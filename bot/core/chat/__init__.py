"""Discord: the client, its one reply path, commands and buttons."""
