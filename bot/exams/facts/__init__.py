"""/exam fact"""
