"""Runs a student's Python as its author ran it, and plays its bot for `connect4 class`."""
