"""`compare.py run`: run a whole script, with every solve on another backend."""
