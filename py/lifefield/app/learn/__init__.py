"""Learn mode: why each cell does what it does, and guessing it first."""
