"""Prose and formulas as HTML and MathML."""
