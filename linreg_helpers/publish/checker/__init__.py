"""Judges typed answers in an exported page, with the same Python code, run by Pyodide."""
