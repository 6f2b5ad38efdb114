"""Work on CP-SAT's own models: save them, read them back, add to them, and solve them safely."""
