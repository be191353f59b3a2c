"""Lesson 9's form for a student's own data."""
