"""The screens. None imports another folder's: they open each other through the navigator."""
