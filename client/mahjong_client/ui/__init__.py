"""What screens are made of: the window, the stack of screens, controls and input."""
