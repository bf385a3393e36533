"""Exams: setting them up, taking scores, and showing the cuts. A folder for each subject."""
