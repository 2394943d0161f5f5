"""Mahjong Solitaire: its board, input, drawing and hints."""
