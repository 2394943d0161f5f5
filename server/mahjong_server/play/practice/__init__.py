"""Deals and hints that need no name and store nothing."""
