"""All that needs Jupyter: widgets, the data form and launching."""
