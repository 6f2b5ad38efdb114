"""`compare.py why`: whether a model allows a plan and, if not, what would have to give."""
