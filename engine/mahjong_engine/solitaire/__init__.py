"""Mahjong Solitaire, rules version 1."""
