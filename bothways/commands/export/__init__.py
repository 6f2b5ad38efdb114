"""`compare.py export`: save a model for other programs."""
