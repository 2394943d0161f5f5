"""Drawing and sound. Nothing here knows about scenes or servers."""
