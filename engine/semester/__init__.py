"""From a course's parts to its semester grade. docs/semester.md explains the method.

totals    exact arithmetic, with the official rounding, and "best 8 of 10"
classes   how the class may do in each part
forecast  the class's totals, and so the semester's cuts and one student's chances
needs     the score that each grade takes
average   the average grade over several courses
"""
