"""The rungs that Numba compiles to machine code."""
