"""gradecut demo"""
