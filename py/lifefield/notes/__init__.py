"""Words on a board: labels, a caption, views and loops, all kept in a pattern's comments.

    values     what notes are, in the board's own cells and generations
    script     LifeViewer's `[[ ]]` text, as commands
    fields     `Lifefield name: value` lines, for what LifeViewer has no word for
    reading    comments to values
    writing    values to comments

docs/notes.md describes the text.
"""
