"""`minimise`: the whole derivation for a loss of your own. Start reading at `working.py`."""
