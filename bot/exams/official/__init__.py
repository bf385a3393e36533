"""/exam import"""
