"""Drawing and sound. Nothing here knows about screens or servers."""
