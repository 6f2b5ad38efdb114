"""The parts of a solver, as puzzles. Each file here is one, and `common/` is what they share."""
