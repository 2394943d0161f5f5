"""Measurements, each beside a baseline on the same machine. See docs/performance.md."""
