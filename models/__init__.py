"""Each puzzle as a CP-SAT model: one file per puzzle, one function per formulation."""
