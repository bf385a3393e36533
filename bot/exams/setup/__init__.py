"""/exam create, edit, list, close, reopen and delete."""
