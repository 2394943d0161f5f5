"""The database, its schema and the move log."""
