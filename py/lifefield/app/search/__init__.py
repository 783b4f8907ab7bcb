"""Soup search in the page. `worker.py` runs in workers of its own."""
