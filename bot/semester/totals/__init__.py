"""The cuts of a semester total, and the report card that settles it."""
