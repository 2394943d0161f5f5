"""Mahjong Match on screen."""
