"""Painting curves with cairo, in any unit. Colours are "#rrggbb" or "#rrggbbaa"."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager

import cairo
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from .curves import Array, array

Paint = str | cairo.Pattern
Box = tuple[float, float, float, float]  # Left, top, width, height.


def rgba(colour: str) -> tuple[float, float, float, float]:
    red, green, blue, alpha = (byte / 255 for byte in bytes.fromhex((colour + "ff")[1:9]))
    return red, green, blue, alpha


def faded(colour: str, opacity: float) -> str:
    return f"{colour[:7]}{round(255 * rgba(colour)[3] * min(max(opacity, 0), 1)):02x}"


def _with_stops(gradient: cairo.Gradient, colours: tuple[str, ...]) -> cairo.Pattern:
    for index, colour in enumerate(colours):
        gradient.add_color_stop_rgba(index / (len(colours) - 1), *rgba(colour))
    return gradient


def linear(start: ArrayLike, end: ArrayLike, *colours: str) -> cairo.Pattern:
    return _with_stops(cairo.LinearGradient(*array(start), *array(end)), colours)


def radial(centre: ArrayLike, radius: float, *colours: str) -> cairo.Pattern:
    x, y = array(centre)
    return _with_stops(cairo.RadialGradient(x, y, 0, x, y, radius), colours)


class Canvas:
    """A transparent picture of a box, at `scale` pixels to the unit."""

    def __init__(self, box: Box, scale: float) -> None:
        left, top, width, height = box
        self.surface = cairo.ImageSurface(cairo.FORMAT_ARGB32,
                                          round(width * scale), round(height * scale))
        self.context = cairo.Context(self.surface)
        self.context.scale(scale, scale)
        self.context.translate(-left, -top)
        self.context.set_line_cap(cairo.LINE_CAP_ROUND)
        self.context.set_line_join(cairo.LINE_JOIN_ROUND)

    def _trace(self, curve: ArrayLike, closed: bool) -> None:
        self.context.new_path()
        for x, y in array(curve).tolist():
            self.context.line_to(x, y)
        if closed:
            self.context.close_path()

    def _use(self, paint: Paint) -> None:
        self.context.set_source(
            cairo.SolidPattern(*rgba(paint)) if isinstance(paint, str) else paint)

    def wash(self, paint: Paint) -> None:
        self._use(paint)
        self.context.paint()

    def fill(self, outline: ArrayLike, paint: Paint) -> None:
        self._trace(outline, True)
        self._use(paint)
        self.context.fill()

    def stroke(self, curve: ArrayLike, paint: Paint, width: float, closed: bool = False) -> None:
        self._trace(curve, closed)
        self._use(paint)
        self.context.set_line_width(width)
        self.context.stroke()

    def airbrush(self, curve: ArrayLike, colour: str, width: float, closed: bool = False) -> None:
        """A stroke that fades towards its edges."""
        coats = 10
        for coat in range(coats):
            self.stroke(curve, faded(colour, 1 / coats), width * (coat + 1) / coats, closed)

    def glow(self, centre: ArrayLike, radii: tuple[float, float], colour: str) -> None:
        """An oval that fades towards its edge."""
        falloff = [faded(colour, (1 - (step / 8) ** 2) ** 2) for step in range(9)]
        with self.moved(centre, scale=radii):
            self.fill([(-1, -1), (1, -1), (1, 1), (-1, 1)], radial((0, 0), 1, *falloff))

    def paste(self, pixels: Array, box: Box) -> None:
        """Rows of premultiplied RGBA, from 0 to 1."""
        height, width, _ = pixels.shape
        data = bytearray(np.rint(pixels[..., [2, 1, 0, 3]] * 255).astype(np.uint8).tobytes())
        with self.moved(box[:2], scale=(box[2] / width, box[3] / height)):
            self.context.set_source_surface(cairo.ImageSurface.create_for_data(
                memoryview(data), cairo.FORMAT_ARGB32, width, height))
            self.context.paint()

    @contextmanager
    def inside(self, outline: ArrayLike) -> Iterator[None]:
        """Cuts once, at the end: under a plain clip, each coat would harden the edge."""
        self.context.save()
        low, high = array(outline).min(axis=0), array(outline).max(axis=0)
        self.context.rectangle(*(low - (high - low) / 8), *((high - low) * 1.25))
        self.context.clip()
        self.context.push_group()
        yield
        self.context.pop_group_to_source()
        self._trace(outline, True)
        self.context.fill()
        self.context.restore()

    @contextmanager
    def moved(self, origin: ArrayLike = (0, 0), degrees: float = 0,
              scale: float | tuple[float, float] = 1) -> Iterator[None]:
        across, down = scale if isinstance(scale, tuple) else (scale, scale)
        self.context.save()
        self.context.translate(*array(origin))
        self.context.rotate(math.radians(degrees))
        # Cairo refuses a matrix that it cannot invert.
        self.context.scale(across or 1e-3, down or 1e-3)
        yield
        self.context.restore()

    @contextmanager
    def translucent(self, opacity: float) -> Iterator[None]:
        self.context.push_group()
        yield
        self.context.pop_group_to_source()
        self.context.paint_with_alpha(opacity)

    def png(self, palette: int = 0) -> bytes:
        """With a palette of up to 256 colours, a file is about a third of the size."""
        size = self.surface.get_width(), self.surface.get_height()
        image = Image.frombytes("RGBA", size, bytes(self.surface.get_data()), "raw", "BGRa")
        if palette:
            image = image.quantize(palette, method=Image.LIBIMAGEQUANT)
        file = io.BytesIO()
        image.save(file, "PNG", optimize=True)
        return file.getvalue()
