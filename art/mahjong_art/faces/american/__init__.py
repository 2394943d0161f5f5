"""The faces that the American set paints its own way. It shares the characters and winds."""
