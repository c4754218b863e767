"""One identity's way through some words, which is stored outside any room."""
