"""The data that every part shares: puzzles, runs, faults, results and errors."""
