"""The screens of Mahjong Solitaire."""
