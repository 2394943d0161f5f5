"""Running a server: moderation, backups, a player's own data, and serving."""
