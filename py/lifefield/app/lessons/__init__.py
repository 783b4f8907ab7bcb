"""The tasks that come with the page: the tour, and the puzzles after it."""
