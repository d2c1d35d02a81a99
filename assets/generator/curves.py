"""Curves, outlines and easing. A curve is an array with one point a row; in 2D, y is down."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.floating[Any]]


def array(values: ArrayLike) -> Array:
    return np.array(values, dtype=np.float64)


def join(*parts: ArrayLike) -> Array:
    """Curves and single points, end to end."""
    return np.vstack([array(part) for part in parts])


def unit(vectors: ArrayLike) -> Array:
    values = array(vectors)
    return array(values / np.maximum(np.linalg.norm(values, axis=-1, keepdims=True), 1e-12))


def smoothstep(start: float, end: float, values: ArrayLike) -> Array:
    t = np.clip((array(values) - start) / (end - start), 0, 1)
    return array(t * t * (3 - 2 * t))


def ease(keys: Sequence[tuple[float, float]], time: float) -> float:
    """The value at a time, coming to rest at each (time, value) key."""
    value = keys[0][1]
    for (start, before), (end, after) in zip(keys, keys[1:]):
        value += (after - before) * float(smoothstep(start, end, time))
    return value


def spline(points: ArrayLike, closed: bool = False, steps: int = 12) -> Array:
    """A Catmull-Rom curve through the points."""
    p = array(points)
    p = join(p[-1], p, p[:2]) if closed else join(2 * p[0] - p[1], p, 2 * p[-1] - p[-2])
    t = np.linspace(0, 1, steps, endpoint=False)[:, None]
    spans = [b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
             for a, b, c, d in zip(p, p[1:], p[2:], p[3:])]
    return join(*spans, p[-2])


def resample(curve: Array, count: int) -> Array:
    """Points at equal distances along a curve."""
    along = np.append(0, np.cumsum(np.linalg.norm(np.diff(curve, axis=0), axis=1)))
    wanted = np.linspace(0, along[-1], count)
    return np.column_stack([np.interp(wanted, along, axis) for axis in curve.T])


def mirror(points: ArrayLike) -> Array:
    result = array(points)
    result[..., 0] *= -1
    return result


def symmetric(half: ArrayLike) -> Array:
    """Continues points that end on x = 0 with their mirror image."""
    return join(half, mirror(half)[-2::-1])


def ellipse(centre: ArrayLike, radii: ArrayLike, start: float = 0, end: float = 360) -> Array:
    angles = np.radians(np.linspace(start, end, 65))
    return array(array(centre) + array(radii) * np.column_stack([np.cos(angles), np.sin(angles)]))


def star(points: int, inner: float) -> Array:
    """Of radius 1, with a point straight up."""
    angles = np.arange(2 * points) * np.pi / points
    radii = np.tile([1, inner], points)
    return np.column_stack([radii * np.sin(angles), -radii * np.cos(angles)])


def brush(curve: Array, widths: Sequence[float]) -> Array:
    """The outline of a stroke whose width passes evenly through `widths`."""
    normals = unit(np.gradient(curve, axis=0))[:, ::-1] * (1, -1)
    profile = spline(np.column_stack([np.linspace(0, 1, len(widths)), widths]))
    half = np.interp(np.linspace(0, 1, len(curve)), profile[:, 0], profile[:, 1])[:, None] / 2
    return join(curve + normals * half, (curve - normals * half)[::-1])


def hull(points: Array) -> Array:
    """The convex outline of a cloud, as its farthest point in each of many directions."""
    angles = np.linspace(0, 2 * np.pi, 180, endpoint=False)
    reach = points[:, :1] * np.cos(angles) + points[:, 1:] * np.sin(angles)
    return array(points[np.argmax(reach, axis=0)])


def rotation(x: float = 0, y: float = 0, z: float = 0) -> Array:
    """Rz Ry Rx, from degrees."""
    (sx, sy, sz), (cx, cy, cz) = np.sin(np.radians([x, y, z])), np.cos(np.radians([x, y, z]))
    return (array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])
            @ array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
            @ array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]]))
