"""`compare.py list`: what there is to run."""
