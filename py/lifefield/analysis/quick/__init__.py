"""The census of small patterns, many to one call of a kernel.

`board` steps a pattern, `ships` takes the spaceships off it, `settling` proves that the rest
repeats, and `shapes` numbers its clusters. `counts` is Python's side, which says what each new
shape holds. Whatever these cannot prove is left to the general census, in `analysis/ash.py`.
"""
