"""Run solvers on a problem: schedule them, store their solutions, and reach a verdict."""
