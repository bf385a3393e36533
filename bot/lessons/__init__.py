"""/bayes and gradecut bayes. A file for each lesson, with its input, words and chart."""
