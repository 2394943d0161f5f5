"""What every feature stands on: storage, workers, pub/sub, sockets, limits and the clock."""
