"""From the evidence about runs to their faults and the verdict, as pure functions."""
