"""The algorithms that step a tree, and the choice between them."""
