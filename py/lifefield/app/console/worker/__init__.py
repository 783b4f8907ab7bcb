"""What runs in the console's own worker, with all of Python's library. `terminal` is its page."""
