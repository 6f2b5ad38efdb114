"""From what people type or save to values, and the writing of output files."""
