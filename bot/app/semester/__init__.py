"""The semester: courses, own marks, and what the rest of a course takes."""
