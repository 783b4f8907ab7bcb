"""Learn mode and the tour."""
