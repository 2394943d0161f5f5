"""Players as others see them, and whom they follow."""
