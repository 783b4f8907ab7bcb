"""Pictures of patterns: PNG, SVG and looping GIF. Each writer is imported on first use."""

from lifefield.errors import LifeError
from lifefield.export.options import Options
from lifefield.pattern import Pattern
from lifefield.work import Work, finished

MEDIA_TYPES = {"png": "image/png", "svg": "image/svg+xml", "gif": "image/gif"}


def render(
    pattern: Pattern,
    format: str = "png",
    *,
    box: tuple[int, int, int, int] | None = None,
    cell_size: float | None = None,
    dark: bool = False,
    grid: bool = True,
    frames: int | None = None,
    step: int = 1,
    fps: float | None = None,
) -> bytes:
    """The content of a "png", "svg" or "gif" file that shows the pattern.

    `box` is the rectangle (x, y, width, height) to show, by default all of the pattern.
    `cell_size` is in pixels; 1/2, 1/4 and so on zoom out. By default the picture fits a screen.
    A GIF has `frames` pictures, `step` generations apart, shown `fps` a second. Without `frames`,
    an oscillator, a spaceship or a gun gives one seamless period.
    """
    options = Options(box, cell_size, dark, grid, frames, step, fps)
    return finished(rendering(pattern, format, options))


def rendering(pattern: Pattern, format: str, options: Options) -> Work[bytes]:
    """`render` in slices. To cancel, drop the generator."""
    check_format(format)
    if format == "png":
        from lifefield.export.png import write
    elif format == "svg":
        from lifefield.export.svg import write
    else:
        from lifefield.export.gif import write
    return write(pattern, options)


def check_format(format: str) -> None:
    if format not in MEDIA_TYPES:
        raise LifeError("A picture is a png, an svg or a gif, not {format!r}.", format=format)
