"""Built-in data sets and users' files."""
