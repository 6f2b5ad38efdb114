"""`compare.py diff`: prove that two models are the same, or show where they differ."""
