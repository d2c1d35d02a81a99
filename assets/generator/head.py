"""A head in 3D, and its 106 landmarks in any pose and expression.

Centimetres, in the library's axes: x right, y down, z away from the viewer.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .curves import (Array, array, hull, join, mirror, resample, rotation, smoothstep, spline,
                     symmetric)

# The points that the pose is solved from are vertices of MediaPipe's canonical face model (The
# MediaPipe Authors, Apache-2.0), blended into the 106-point layout. Only the picture-left side and
# the midline are listed.
RIGID = {
    43: (0, -2.95, -5.46), 44: (0, -1.73, -6.32), 45: (0, -0.75, -6.99), 46: (0, 0.46, -7.59),
    49: (0, 2.09, -6.06), 87: (0, 3.41, -5.98), 47: (-1.24, 1.59, -5.48),
    52: (-4.45, -2.66, -3.17), 55: (-1.86, -2.59, -3.76), 78: (-1.06, -2.75, -4.47),
    82: (-1.73, 0.92, -5.27),
}
SOFT = {
    33: (-5.35, -4.2, -3.0), 34: (-4.55, -4.85, -3.8), 35: (-3.55, -5.1, -4.5),
    36: (-2.5, -5.05, -4.95), 37: (-1.45, -4.8, -5.2), 64: (-4.5, -4.45, -3.8),
    65: (-3.5, -4.6, -4.45), 66: (-2.5, -4.52, -4.85), 67: (-1.5, -4.3, -5.1),
    53: (-3.92, -3.2, -3.7), 72: (-3.15, -3.4, -4.0), 54: (-2.36, -3.18, -3.95),
    56: (-2.45, -2.3, -3.85), 73: (-3.15, -2.18, -3.85), 57: (-3.88, -2.3, -3.6),
    74: (-3.15, -2.76, -3.95), 104: (-3.15, -2.76, -3.95),
    48: (-0.62, 1.88, -5.85), 80: (-1.35, -0.2, -5.15),
    84: (-2.45, 3.8, -4.4), 85: (-1.5, 3.56, -5.3), 86: (-0.55, 3.3, -5.9),
    93: (0, 5.1, -5.55), 94: (-0.85, 4.98, -5.45), 95: (-1.75, 4.53, -4.95),
    96: (-2.25, 3.88, -4.45), 97: (-1.0, 4.13, -5.3), 98: (0, 4.22, -5.5),
    102: (0, 4.24, -5.5), 103: (-1.0, 4.15, -5.3),
}
TWINS = {
    33: 42, 34: 41, 35: 40, 36: 39, 37: 38, 47: 51, 48: 50, 52: 61, 53: 60, 54: 59, 55: 58, 56: 63,
    57: 62, 64: 71, 65: 70, 66: 69, 67: 68, 72: 75, 73: 76, 74: 77, 78: 79, 80: 81, 82: 83, 84: 90,
    85: 89, 86: 88, 94: 92, 95: 91, 96: 100, 97: 99, 103: 101, 104: 105,
}
BROWS = [*range(33, 43), *range(64, 72)]
LIPS = list(range(84, 104))
LOWER_LIP = [91, 92, 93, 94, 95, 101, 102, 103]
MOUTH_CORNERS = [84, 90, 96, 100]
UPPER_LIDS, LOWER_LIDS = [53, 72, 54, 60, 75, 59], [57, 73, 56, 62, 76, 63]

JAW = resample(spline(symmetric([
    (-7, -2.6, 1.9), (-6.9, 0, 1.9), (-6.5, 2.6, 1.5), (-5.65, 4.9, 0.5), (-4.2, 6.8, -1.2),
    (-2.2, 8.2, -3.1), (0, 8.7, -4)])), 129)
NECK_PIVOT = array((0, 5, 2.5))
JAW_DROP = 1.5


@dataclass(frozen=True)
class Pose:
    """Angles in degrees, and expressions from 0 to 1."""

    yaw: float = 0
    pitch: float = 0
    roll: float = 0
    blink: float = 0
    smile: float = 0
    brows: float = 0
    mouth: float = 0

    def project(self, points: ArrayLike) -> Array:
        """Where points of the head are seen, from far away."""
        turned = (array(points) - NECK_PIVOT) @ rotation(self.pitch, self.yaw, self.roll).T
        return array(turned + NECK_PIVOT)[..., :2]


def _jaw(pose: Pose) -> Array:
    return JAW + np.outer(smoothstep(0, 8, JAW[:, 1]), (0, 0.8 * JAW_DROP * pose.mouth, 0))


def model(pose: Pose) -> Array:
    """The landmarks in the head's own space, with the pose's expression."""
    points = np.zeros((106, 3))
    points[:33] = _jaw(pose)[::4]
    for index, point in (RIGID | SOFT).items():
        points[TWINS.get(index, index)] = mirror(point)
        points[index] = point

    points[BROWS, 1] -= 0.85 * pose.brows
    points[UPPER_LIDS, 1] -= 0.1 * pose.brows
    points[LOWER_LIDS, 1] -= 0.16 * pose.smile
    points[UPPER_LIDS] += (points[LOWER_LIDS] - points[UPPER_LIDS]) * 0.97 * pose.blink

    outward = np.abs(points[LIPS, 0]) / 2.45
    points[LIPS, 0] *= 1 + 0.3 * pose.smile - 0.08 * pose.mouth
    points[LIPS, 1] -= 0.7 * pose.smile * outward ** 2
    points[LIPS, 2] += 0.4 * pose.smile * outward ** 2
    points[[97, 98, 99], 1] -= 0.2 * pose.smile + 0.25 * pose.mouth
    lip_middle = 1 - (points[LOWER_LIP, 0] / 3.4) ** 2
    points[LOWER_LIP, 1] += lip_middle * (0.22 * pose.smile + JAW_DROP * pose.mouth)
    points[MOUTH_CORNERS, 1] += 0.35 * pose.mouth
    return points


def silhouette(pose: Pose) -> Array:
    """The outline of the face, forehead included: arcs that bulge forward from the jaw's edge."""
    temple = spline([(-3.5, -11, 1.9), (-6, -8.3, 1.9), (-6.85, -5.2, 1.9), JAW[0]])
    edge = join(temple, _jaw(pose)[:65])
    angles = np.linspace(0, np.pi, 49)
    bulges = 1.1 - 0.38 * np.exp(-((edge[:, 1] - 1.5) / 4.5) ** 2)  # Fullest at the cheeks.
    return hull(pose.project(join(*(
        np.column_stack([x * np.cos(angles), np.full(49, y),
                         z - (z + 4.7) * np.sin(angles) ** bulge])
        for (x, y, z), bulge in zip(edge, bulges)))))


def landmarks(pose: Pose) -> Array:
    """What a tracker would report, for which the hidden side of the jaw lies on the outline."""
    points = pose.project(model(pose))
    upright = rotation(z=pose.roll)[:2, :2]
    outline, jaw = silhouette(pose) @ upright, points[:33] @ upright
    far_side = -np.sign(pose.yaw)
    edge = outline[(outline[:, 0] - jaw[16, 0]) * far_side > 0]
    if len(edge):
        edge = edge[np.argsort(edge[:, 1], kind="stable")]
        hidden = slice(0, 16) if far_side < 0 else slice(17, 33)
        jaw[hidden, 0] = np.interp(jaw[hidden, 1], edge[:, 1], edge[:, 0])
    points[:33] = jaw @ upright.T
    return points
