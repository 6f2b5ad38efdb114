"""`compare.py judge`: answer an online judge's input."""
