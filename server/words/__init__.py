"""The packs, and which words a room plays."""
