"""How an object is shown live in a notebook, and what a saved notebook keeps of it."""
