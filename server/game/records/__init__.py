"""What an ended word leaves behind, and what is worked out from it."""
