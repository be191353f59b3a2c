"""Presents a notebook as a lecture."""
