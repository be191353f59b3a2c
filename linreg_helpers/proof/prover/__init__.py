"""Finds a proof, or a counterexample."""
