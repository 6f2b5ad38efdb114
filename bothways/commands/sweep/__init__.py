"""`compare.py sweep`: agreement and cost at each size."""
