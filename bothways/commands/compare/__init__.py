"""`compare.py PUZZLE`: solve it both ways, on one instance or a file of them."""
