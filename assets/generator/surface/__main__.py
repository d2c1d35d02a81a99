"""Usage, from the project's top folder: python3 -m assets.generator.surface PACKAGE"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from . import fit, mask, skull
from .canonical import HALF_COUNT, Face, read_face
from .sources import SOURCES

HEADER = """\
// Written by assets/generator/surface; do not edit. Derived from MediaPipe's canonical face model
// (The MediaPipe Authors, Apache-2.0).
#include "face/surface_tables.h"

// clang-format off
"""
SHAPE_UNITS_PER_CM, WEIGHT_UNITS, UV_UNITS = 1000, 4096, 65535


def _text(value: object) -> str:
    """A C initializer, for numbers and for lists of them at any depth."""
    if isinstance(value, (list, tuple, np.ndarray)):
        return "{" + ", ".join(_text(item) for item in value) + "}"
    return f"{value:.5f}f" if isinstance(value, float) else str(value)


def _table(declaration: str, rows: object) -> str:
    assert isinstance(rows, (list, np.ndarray))
    lines = ["   "]
    for text in map(_text, rows):
        if len(lines[-1]) + len(text) + 2 > 100:
            lines.append("   ")
        lines[-1] += f" {text},"
    return f"const {declaration} = {{\n" + "\n".join(lines) + "\n};\n"


def _whole(values: ArrayLike, units: int) -> list[object]:
    return list(np.rint(np.asarray(values) * units).astype(int))


def _write(name: str, *tables: str) -> None:
    (SOURCES / name).write_text(HEADER + "\n".join(tables) + "// clang-format on\n")


def _write_surface(face: Face, model: fit.Model) -> None:
    landmarks, weights = model.sparse_weights(HALF_COUNT)
    _write("surface_tables.c",
           _table("float fsk_surface_uvs[][2]", face.uvs),
           _table("uint16_t fsk_surface_triangles[][3]", np.vstack([face.skin, face.openings])),
           _table("uint16_t fsk_surface_twins[]", face.twins),
           _table("int16_t fsk_mean_surface[][3]",
                  _whole(model.mean[:HALF_COUNT], SHAPE_UNITS_PER_CM)),
           _table("fsk_fit_row fsk_surface_fit_rows[]",
                  list(zip(landmarks, _whole(weights, WEIGHT_UNITS)))))


def _write_mask(face: Face, model: fit.Model) -> None:
    mesh = mask.build(face, model)
    print(f"mask: {len(mesh.positions)} vertices, {len(mesh.triangles)} triangles")
    layouts = [_table(f"fsk_mask_point fsk_mask_{name}_points[]",
                      list(zip(_whole(np.clip(uvs, 0, 1), UV_UNITS), _whole(opacities, 255),
                               _whole(mesh.edge_fades, 255))))
               for name, (uvs, opacities) in mesh.layouts().items()]
    _write("mask_mesh_tables.c",
           _table("fsk_vertex_blend fsk_mask_added_vertices[]",
                  [(vertices, _whole(weights, WEIGHT_UNITS)) for vertices, weights in mesh.blends]),
           _table("uint16_t fsk_mask_triangles[][3]", mesh.triangles), *layouts)


def _write_skull(face: Face, model: fit.Model) -> None:
    mesh = skull.build(face, model)
    print(f"skull: {len(mesh.vertices)} vertices, {len(mesh.triangles)} triangles")
    _write("skull_tables.c",
           _table("fsk_skull_vertex fsk_skull_vertices[]",
                  [(_whole(position, SHAPE_UNITS_PER_CM), leader, round(255 * share))
                   for position, leader, share in mesh.vertices]),
           _table("uint16_t fsk_skull_triangles[][3]", mesh.triangles))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m assets.generator.surface",
                                     description="Remakes the tables in src/face. Needs protoc.")
    parser.add_argument("package", type=Path, metavar="PACKAGE",
                        help="the folder of the npm package @mediapipe/face_mesh")
    face = read_face(parser.parse_args().package)
    model = fit.Model(face)
    for write in (_write_surface, _write_mask, _write_skull):
        write(face, model)


if __name__ == "__main__":
    main()
