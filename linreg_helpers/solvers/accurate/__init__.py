"""The numerics behind the default method. A student may skip them: see `teaching.refined`."""
