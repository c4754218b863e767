"""Letters, words and lists of words. Nothing here knows of rooms."""
