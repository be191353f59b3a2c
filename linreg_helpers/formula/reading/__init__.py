"""Turns typed text into a tree."""
