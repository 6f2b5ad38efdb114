"""Each puzzle by hand: one file per puzzle, one function per rung of its ladder."""
