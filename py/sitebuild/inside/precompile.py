"""Compile the first kernels, and put bytecode beside the source, which the others still need."""

import py_compile
import sys
from itertools import starmap
from pathlib import Path


def main(folder: str) -> None:
    sys.path.insert(0, folder)
    sys.dont_write_bytecode = True
    Path(folder, "lifefield/jit/prebuilt.py").write_text(f"MODULES = {first_kernels()!r}\n")
    for file in Path(folder).rglob("*.py"):
        py_compile.compile(
            str(file),
            dfile=str(file.relative_to(folder)),
            doraise=True,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )


def first_kernels() -> dict[str, bytes]:
    """What it takes to show the opening screen, to open a link, to take over and to run Life."""
    from lifefield import dumps, loads
    from lifefield.app.app import App
    from lifefield.engine.memory.store import STORE
    from lifefield.jit.compiler import link
    from lifefield.jit.kernel import Variant
    from lifefield.pattern import Run
    from lifefield.work import finished

    app = App()
    app.startup.begin_afresh(["en"])
    app.reply()
    for engine in ("auto", "hashlife", "sweep"):
        later = finished(Run(app.document.pattern, engine).reaching(1))
        loads(dumps(later.advance(1).shift(1, 1)))
    variants = starmap(Variant, STORE.machine.exports)
    return {repr(variant): link(variant) for variant in variants}
