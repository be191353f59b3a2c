"""Where least squares comes from."""
