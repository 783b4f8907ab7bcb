"""Changing the board, by pointer, key and dialog."""
