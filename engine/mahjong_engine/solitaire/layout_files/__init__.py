"""Layouts from the bytes of other games' files: KMahjongg, Kyodai, GNOME Mahjongg and Mah."""
