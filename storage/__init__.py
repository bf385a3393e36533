"""All SQL: a folder for each server, with a catalogue and one SQLite file for each exam."""
