"""The moves that a student may choose, and the order in which hints name them."""
