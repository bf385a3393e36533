"""Exams that members open and run, where there is no organiser."""
