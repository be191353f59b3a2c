"""Scripts that maintain the course. Run them as `python -m tools.NAME`."""
