"""Courses, and what the rest of one takes."""
