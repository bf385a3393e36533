"""gradecut estimate"""
