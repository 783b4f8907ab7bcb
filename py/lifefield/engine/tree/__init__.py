"""Quadtrees as values: editing, measuring and drawing them, and turning them into other forms."""

from lifefield.engine.tree.tree import Bounds

__all__ = ["Bounds"]  # Pickles of the first release look for it here.
