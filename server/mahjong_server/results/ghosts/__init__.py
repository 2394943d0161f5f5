"""Recorded paces to race against."""
