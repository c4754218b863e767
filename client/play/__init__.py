"""A seat in a room, with no screen: what is known, what a typed line means, and the words for it."""
