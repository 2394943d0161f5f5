"""What scenes are made of: the window, the stack of scenes, controls and input."""
