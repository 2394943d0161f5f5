"""A round in which everyone plays one deal at once, and the ratings that come of it."""
