"""Speed and memory, each held against its target. Run one with `python -m benchmarks.NAME`."""
