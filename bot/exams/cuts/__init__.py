"""/gradecut, and the answer that every reply about an exam shows."""
