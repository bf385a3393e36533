"""/need and gradecut need"""
