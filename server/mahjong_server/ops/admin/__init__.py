"""What an operator does to players and runs."""
