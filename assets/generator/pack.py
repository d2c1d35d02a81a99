"""Writes a pack's folder: frames, icon and config.json."""

import json
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from . import head
from .canvas import Box, Canvas
from .model import Model

ICON_PX = 96
# The mask template is the mean face from the front, 20 cm across, so paint goes on in centimetres.
TEMPLATE = (-10, -10.45, 20, 20)


@dataclass(frozen=True)
class Art:
    """A picture or a sequence. On a face, its unit is the centimetre and its origin the anchor."""

    draw: Callable[[Canvas, float], None]  # Given the phase, from 0 up to but not including 1.
    box: Box
    scale: float = 20
    frames: int = 1
    frame_ms: int = 60
    palette: int = 0  # Its number of colours. A sequence always has one.


class Pack:
    def __init__(self, assets: Path, folder: str, name: str, **keys: object) -> None:
        self.path = assets / "packs" / folder
        self.keys: dict[str, object] = {"name": name, "icon": "icon.png", **keys}
        self.nodes: list[dict[str, object]] = []
        shutil.rmtree(self.path, ignore_errors=True)
        self.path.mkdir(parents=True)

    def write(self, name: str, data: bytes) -> None:
        path = self.path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)

    def layer(self, kind: str, dirname: str, art: Art, **keys: object) -> None:
        """Adds a node of any 2D type, with its frames."""
        for index in range(art.frames):
            canvas = Canvas(art.box, art.scale)
            art.draw(canvas, index / art.frames)
            self.write(f"{dirname}/{dirname}_{index:03}.png",
                       canvas.png(palette=art.palette or (256 if art.frames > 1 else 0)))
        timing = {"number": art.frames, "duration": art.frame_ms} if art.frames > 1 else {}
        self.nodes.append({"type": kind, "dirname": dirname, **timing, **keys})

    def sticker(self, dirname: str, art: Art, anchor: int | str | list[int],
                span: tuple[int, int] = (52, 61), **keys: object) -> None:
        """Adds a sticker, placed so that on the drawn face it is as large as it was drawn."""
        left, top, width, height = art.box
        start, end = head.landmarks(head.Pose())[list(span)]
        self.layer("2dAnim", dirname, art, facePos=anchor, startIndex=span[0], endIndex=span[1],
                   ratio=round(width / float(np.linalg.norm(end - start)), 2),
                   offsetX=round(2 * left / width + 1, 2), offsetY=round(2 * top / height + 1, 2),
                   **keys)

    def pop_in(self) -> None:
        """Lets the last node spring up to its size."""
        ratio = float(str(self.nodes[-1]["ratio"]))
        keys = [{"at": 0, "value": round(0.6 * ratio, 2)},
                {"at": 500, "value": ratio, "ease": "spring"}]
        self.nodes[-1]["animate"] = {"ratio": {"keys": keys}}

    def model(self, kind: str, dirname: str, model: Model, **keys: object) -> None:
        self.keys.setdefault("lighting", {"matchCamera": True})
        self.write(f"{dirname}/{dirname}.glb", model.glb(dirname))
        self.nodes.append({"type": kind, "dirname": dirname, "model": f"{dirname}.glb", **keys})

    def finish(self, draw_icon: Callable[[Canvas], None], palette: int = 0) -> None:
        """The icon is drawn from -1 to 1 both ways."""
        icon = Canvas((-1, -1, 2, 2), ICON_PX / 2)
        draw_icon(icon)
        self.write("icon.png", icon.png(palette))
        self.write("config.json", (_pretty(self.keys | {"nodes": self.nodes}) + "\n").encode())


def _pretty(value: object, indent: str = "") -> str:
    """JSON as a person would lay it out: whatever is short stays on one line."""
    line, inner = json.dumps(value), indent + "  "
    if len(line) > 72 and isinstance(value, dict):
        rows = (f"{inner}{json.dumps(key)}: {_pretty(item, inner)}" for key, item in value.items())
        return "{\n" + ",\n".join(rows) + f"\n{indent}}}"
    if len(line) > 72 and isinstance(value, list):
        return "[\n" + ",\n".join(inner + _pretty(item, inner) for item in value) + f"\n{indent}]"
    return line
