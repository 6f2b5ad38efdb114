"""What `seeds` and `sweep --samples` share: many comparisons that differ in a seed."""
