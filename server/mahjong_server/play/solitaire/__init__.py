"""Solitaire's solver and layout readers, for clients that have neither."""
