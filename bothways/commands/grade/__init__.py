"""`compare.py grade`: mark a class's solvers, all on the same instances."""
