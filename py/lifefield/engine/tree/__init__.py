"""Quadtrees as values: editing, measuring and drawing them, and turning them into other forms."""
