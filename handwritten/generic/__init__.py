"""A small solver for any constraint satisfaction problem. Copy this folder out, and it still runs.

`__main__.py` colours a map with it. The files, in the order in which to read them:

    csp           variables, domains and constraints
    search        the one search, which every idea below plugs into
    inference     checking, forward checking and arc consistency
    sums          bounds, for sums that are too long for arc consistency
    matching      all-different as one constraint
    ordering      which variable comes next, and which value
    backjumping   going back to the cause of a dead end
    learning      never making the same mistake twice
    restarts      giving up on an unlucky search
    optimising    branch and bound
    exercises     these parts, as the functions that students are asked to write
"""
