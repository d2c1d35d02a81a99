"""The library's tables of the 106 landmarks, read from its sources."""

import re
from pathlib import Path

import numpy as np

from ..curves import Array, array
from .canonical import VERTEX_COUNT

SOURCES = Path(__file__).resolve().parents[3] / "src" / "face"
LANDMARK_COUNT = 106


def _numbers(file: str, name: str, columns: int) -> Array:
    body = re.findall(rf"\b{name}\[[^=;]*= {{(.*?)}};", (SOURCES / file).read_text(), re.DOTALL)[0]
    return array(re.findall(r"-?[\d.]+", re.sub("//.*", "", body))).reshape(-1, columns)


def mean_landmarks() -> Array:
    """In centimetres."""
    return 100 * _numbers("mean_face.c", "fsk_mean_face", 3)


def template_landmarks() -> Array:
    """Their u and v on the mask template."""
    return _numbers("mask_template.c", "uvs", 2)[:LANDMARK_COUNT]


def landmarks_from_vertices() -> Array:
    """The matrix that blends the surface's vertices into landmarks."""
    matrix = np.zeros((LANDMARK_COUNT, VERTEX_COUNT))
    for name in ("mediapipe", "pupils_between_lids"):
        for landmark, vertex, weight in _numbers("layout_tables.c", name, 3):
            matrix[int(landmark), int(vertex)] = weight
    return matrix
