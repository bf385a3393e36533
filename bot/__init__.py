"""The gradecut application: use-cases, wording, and the Discord and terminal front ends."""
