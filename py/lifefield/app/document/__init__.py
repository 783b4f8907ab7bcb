"""What is on the board, and its past. It knows no feature."""
