"""/privacy and /withdraw"""
