"""What finished games become: leaderboards, profiles, replays, ghosts and coaching."""
