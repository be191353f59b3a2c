"""Notebooks as web pages and slides."""
