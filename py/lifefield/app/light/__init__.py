"""The light player: a small WebAssembly program, made of kernels, that needs no Python to run.

It plays in the page until Python has started, in embeds, and as a page of its own. Whatever it
cannot read or hold for certain, it leaves to Python. docs/light.md describes it.
"""
