"""Who is playing: names, tokens and recovery codes."""
