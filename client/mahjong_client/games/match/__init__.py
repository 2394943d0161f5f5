"""Mahjong Match: its board, input, animation and hints."""
