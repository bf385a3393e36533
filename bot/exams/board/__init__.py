"""/exam board"""
