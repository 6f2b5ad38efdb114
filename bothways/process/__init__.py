"""Child processes: their limits, their confinement, and the messages that they send."""
