"""Many games played while things are broken on purpose, and then an audit of what was stored."""
