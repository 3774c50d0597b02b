"""The measurements behind docs/benchmarks. Run one with `python -m benchmarks.NAME`."""
