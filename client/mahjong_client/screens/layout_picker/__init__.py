"""Choosing a solitaire layout, or a past daily."""
