"""MediaPipe's canonical face (The MediaPipe Authors, Apache-2.0), read from its npm package.

Centimetres, in the library's axes: x right, y down, z away from the viewer.
"""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..curves import Array, array, mirror

Indices = NDArray[np.int64]

VERTEX_COUNT = 468
HALF_COUNT = 248  # The picture-left side and the midline come first.

# Each ring starts at a corner, runs over the top to the other corner, and returns below.
LEFT_EYE = [33, 246, 161, 160, 159, 158, 157, 173, 133, 155, 154, 153, 145, 144, 163, 7]
RIGHT_EYE = [263, 466, 388, 387, 386, 385, 384, 398, 362, 382, 381, 380, 374, 373, 390, 249]
INNER_LIPS = [78, 191, 80, 81, 82, 13, 312, 311, 310, 415, 308, 324, 318, 402, 317, 14, 87, 178,
              88, 95]
OUTER_LIPS = [61, 185, 40, 39, 37, 0, 267, 269, 270, 409, 291, 375, 321, 405, 314, 17, 84, 181, 91,
              146]
OPENINGS = (LEFT_EYE, RIGHT_EYE, INNER_LIPS)
# Clockwise from the top of the forehead.
BORDER = [10, 338, 297, 332, 284, 251, 389, 356, 454, 323, 361, 288, 397, 365, 379, 378, 400, 377,
          152, 148, 176, 149, 150, 136, 172, 58, 132, 93, 234, 127, 162, 21, 54, 103, 67, 109]


@dataclass(frozen=True)
class Face:
    positions: Array
    uvs: Array
    skin: Indices  # Triangles, anticlockwise as seen.
    openings: Indices  # The triangles that close the eyes and the mouth.
    twins: Indices


def _metadata(package: Path) -> str:
    """The geometry pipeline's metadata, as protoc prints a message without its schema."""
    loader = (package / "face_mesh_solution_packed_assets_loader.js").read_text()
    entry = r'metadata_landmarks.binarypb", "start": (\d+), "end": (\d+)'
    (start, end), = re.findall(entry, loader)
    packed = (package / "face_mesh_solution_packed_assets.data").read_bytes()
    return subprocess.run(["protoc", "--decode_raw"], input=packed[int(start):int(end)],
                          capture_output=True, check=True).stdout.decode()


def read_face(package: Path) -> Face:
    # In the mesh, field 3 is x, y, z, u and v for each vertex, and field 4 the indices.
    text = _metadata(package)
    words = bytes.fromhex("".join(re.findall(r"^  3: 0x(\w+)$", text, re.MULTILINE)))
    vertices = array(np.frombuffer(words, ">f4")).reshape(VERTEX_COUNT, 5)
    triangles = np.array(re.findall(r"^  4: (\d+)$", text, re.MULTILINE), int).reshape(-1, 3)
    positions = vertices[:, :3] * (1, -1, -1)
    is_opening = np.any([np.isin(triangles, ring).all(axis=1) for ring in OPENINGS], axis=0)
    twins = np.linalg.norm(positions[:, None] - mirror(positions), axis=2).argmin(axis=1)
    return Face(positions, vertices[:, 3:], triangles[~is_opening], triangles[is_opening], twins)
