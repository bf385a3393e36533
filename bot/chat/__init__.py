"""The Discord front end, and the only code that imports discord."""
