"""Small things that several packs draw, each with a radius of about 1."""

import numpy as np

from .canvas import Canvas, faded, linear, radial
from .curves import array, join, mirror, spline, star

_LOBE = spline([(0, -0.48), (0.22, -0.78), (0.6, -0.86), (0.95, -0.55), (0.95, -0.03), (0.55, 0.5),
                (0, 0.95)])
HEART = join(_LOBE, mirror(_LOBE)[::-1])
CANDY = ("#ff5d7d", "#ff9f45", "#ffd84d", "#5fd68b", "#4db5ff", "#a07cf5")


def heart(canvas: Canvas, light: str = "#ff7d9c", dark: str = "#e81e55") -> None:
    canvas.stroke(HEART, "#ffffff", 0.17, closed=True)
    with canvas.inside(HEART):
        canvas.wash(radial((-0.35, -0.45), 1.4, light, dark))
        canvas.stroke(spline([(-0.76, -0.28), (-0.7, -0.53), (-0.48, -0.64)]), "#ffffffd0", 0.13)


def sparkle(canvas: Canvas, colour: str = "#ffd76a") -> None:
    angles = np.linspace(0, 2 * np.pi, 65)
    canvas.glow((0, 0), (0.8, 0.8), faded(colour, 0.7))
    canvas.fill(np.column_stack([0.8 * np.cos(angles) ** 5, np.sin(angles) ** 5]),
                radial((0, 0), 1, "#ffffff", colour))


def gold_star(canvas: Canvas) -> None:
    outline, gold = star(5, 0.5) * 0.85, linear((0, -1), (0, 1), "#fff08a", "#ffb52e")
    canvas.stroke(outline, "#ffffff", 0.45, closed=True)
    canvas.stroke(outline, gold, 0.22, closed=True)
    canvas.fill(outline, gold)


def scatter(count: int, dimensions: int) -> list[list[float]]:
    """Points from 0 to 1 that look random but never clump, and are the same on every machine."""
    steps = np.sqrt(array((2, 3, 5, 7, 11, 13)[:dimensions]))
    return [list((0.5 + index * steps) % 1) for index in range(count)]
