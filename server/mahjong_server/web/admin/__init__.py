"""The host's page. What it does is in `ops/admin`, which the commands call too."""
