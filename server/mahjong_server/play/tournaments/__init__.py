"""Rounds that start by themselves in a room of their own, and the standings that come of them."""
