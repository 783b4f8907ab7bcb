"""The camera, and pictures of the cells."""
