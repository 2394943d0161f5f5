"""Records: the best single try and the best average of five, each day and of all time."""
