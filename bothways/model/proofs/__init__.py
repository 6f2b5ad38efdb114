"""Questions about models that CP-SAT can settle by proof: equal, in conflict, or redundant."""
