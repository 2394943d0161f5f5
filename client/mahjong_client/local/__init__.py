"""What lives on the player's computer: folders, preferences, sign-ins and the private server."""
