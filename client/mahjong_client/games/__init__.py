"""How each game is drawn and played in the window. There are no screens here."""
