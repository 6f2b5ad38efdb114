"""`compare.py selftest`: a student runs the test that her teacher handed out."""
