"""From an instance to a report: choose the solvers, run them in workers, and judge the runs."""
