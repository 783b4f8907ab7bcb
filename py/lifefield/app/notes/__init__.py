"""Words on the board. None of this is imported until a board has notes, or their tab opens."""
