"""`compare.py explore`: record two searches, and write a page that replays them."""
