"""Anyone's code as a solver: load it, adapt to its conventions, and trace its search."""
