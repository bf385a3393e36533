"""/submit"""
