"""Solitaire layouts from other games' files: KMahjongg, Kyodai, GNOME Mahjongg and Mah."""

from mahjong_client.layout_files.reading import LayoutFile, read_layout_file

__all__ = ["LayoutFile", "read_layout_file"]
