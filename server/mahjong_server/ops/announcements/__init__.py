"""Posting podiums and tournaments to a Discord or Slack webhook."""
