"""`compare.py seeds`: how much a search depends on luck."""
