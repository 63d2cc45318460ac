"""The benchmarks. Run `python -m tests.bench [SECTION...]`."""
