"""Names that pickles of the first release refer to."""

from lifefield.engine.tree.layers import Layers, from_layers

__all__ = ["Layers", "from_layers"]
