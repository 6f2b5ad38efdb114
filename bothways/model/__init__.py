"""Everything about a CpModel, whether a puzzle's or a standalone one.

capture/       take the model from a user's script or function
form/          the frozen form that translators read
cpsat/         read a CpModel back into that form, add to it, and solve it safely
evaluator.py   whether an assignment satisfies it, judged independently of all of those
proofs/        conflicts, redundant lines, and whether two models are equal
minizinc/      write the frozen form in MiniZinc
"""
