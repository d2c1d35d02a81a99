"""Draws a model's icon with a small depth-buffered rasteriser, so that no GPU is needed."""

import numpy as np

from .canvas import Canvas
from .curves import Array, join, rotation, unit
from .mesh import Mesh

VIEW = rotation(8, -14).T
LIGHT = unit((-1, 2, 2))
SIZE_PX = 288


def _draw_triangle(corners: Array, colours: Array, picture: Array, depth: Array) -> None:
    plane = np.column_stack([corners[:, :2], np.ones(3)])
    if np.linalg.det(plane) > -1e-6:  # It faces away.
        return
    (left, top), (right, bottom) = corners[:, :2].min(axis=0), corners[:, :2].max(axis=0)
    window = np.s_[int(top):int(bottom) + 1, int(left):int(right) + 1]
    y, x = np.mgrid[window] + 0.5
    shares = np.stack([x, y, np.ones_like(x)], axis=-1) @ np.linalg.inv(plane)
    z = shares @ corners[:, 2]
    seen = (shares >= 0).all(axis=-1) & (z > depth[window])
    depth[window][seen] = z[seen]
    colour = shares[seen] @ colours
    picture[window][seen] = colour + picture[window][seen] * (1 - colour[:, 3:])


def draw_meshes(meshes: list[Mesh], canvas: Canvas) -> None:
    everything = join(*(mesh.positions for mesh in meshes)) @ VIEW
    low, high = everything.min(axis=0), everything.max(axis=0)
    scale = 0.95 * SIZE_PX / (high - low)[:2].max()
    picture, depth = np.zeros((SIZE_PX, SIZE_PX, 4)), np.full((SIZE_PX, SIZE_PX), -np.inf)
    for mesh in sorted(meshes, key=lambda each: each.material.blend):
        points = (mesh.positions @ VIEW - (low + high) / 2) * (scale, -scale, 1) + SIZE_PX / 2
        light = 1 - (0 if mesh.material.unlit else 0.14) * (1 - mesh.normals @ LIGHT[:, None])
        alpha = mesh.colours[:, 3:]
        colours = np.hstack([mesh.colours[:, :3] * light * alpha, alpha])
        for triangle in mesh.triangles:
            _draw_triangle(points[triangle], colours[triangle], picture, depth)
    canvas.paste(picture, (-1, -1, 2, 2))
