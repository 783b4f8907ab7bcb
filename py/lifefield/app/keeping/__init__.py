"""Patterns on their way into the page, and out of it."""
