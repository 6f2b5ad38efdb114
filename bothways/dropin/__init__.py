"""Answer a program's own calls to solve with another backend, as CP-SAT would have answered."""
