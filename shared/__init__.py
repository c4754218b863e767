"""What both ends agree on. It imports neither."""
