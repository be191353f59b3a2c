"""A formula as a tree, and the operations that it is made of."""
