"""`compare.py check`: find the smallest input that a function or a program gets wrong."""
