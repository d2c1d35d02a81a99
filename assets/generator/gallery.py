"""The manual's pictures of the sample packs on the drawn face. It runs build/facesticker."""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from .face import FRAME_MS

# Each pack, at a frame of the demo that shows it well.
STILLS = {"cat": 62, "tiger": 12, "hearts": 80, "rainbow": 140, "party": 118,
          "sunglasses": 20, "hat": 48, "picker": 60, "bunny": 76, "creature": 4,
          "toon": 66, "beauty": 6, "funny": 62, "sunflower": 62, "sunset": 0}
COLUMNS = 5
TILE_PX, GAP_PX, CORNER_PX = (270, 360), 10, 14
MOVING = ("cat", "hat", "creature")
MOVING_TILE_PX = (186, 248)

# The pictures of docs/effects.md: the packs, and the properties that are set.
BEAUTY_NODES = ("smooth", "lips", "cheeks", "eyeshadow", "eyeliner", "reshape", "lut")


def _only(*nodes: str) -> list[str]:
    return [f"{node}.strength={int(node in nodes)}" for node in BEAUTY_NODES]


EFFECTS: dict[str, tuple[list[str], list[str]]] = {
    "none": (["beauty"], _only()),
    "makeup": (["beauty"], _only("smooth", "lips", "cheeks", "eyeshadow", "eyeliner")),
    "reshape": (["beauty"], [*_only("reshape"), "reshape.eyes=1", "reshape.slim=1"]),
    "lut": (["beauty"], _only("lut")),
    "copy": (["sunflower"], []),
    "background": (["sunset"], ["wings.visible=false"]),
    "behind": (["sunset"], ["0.visible=false"]),
    "stack": (["beauty", "sunset", "sunglasses", "pearls"], ["1:wings.visible=false"]),
}
EFFECT_TILE_PX = (180, 240)


def _ffmpeg(*arguments: str | Path) -> None:
    subprocess.run(["ffmpeg", "-v", "error", "-y", *arguments], check=True)


def _render(assets: Path, pack: str, source: Path, output: Path, *options: str) -> None:
    subprocess.run([assets.parent / "build" / "facesticker", "render", assets / "packs" / pack,
                    "--track", assets / "demo.json", "--input", source, "-o", output, *options],
                   check=True)


def _gallery(assets: Path, scratch: Path, output: Path) -> None:
    width, height = TILE_PX
    sheet = Image.new("RGBA", (COLUMNS * (width + GAP_PX) - GAP_PX,
                               len(STILLS) // COLUMNS * (height + GAP_PX) - GAP_PX))
    corners = Image.new("L", (4 * width, 4 * height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, 4 * width, 4 * height), 4 * CORNER_PX, 255)
    for index, (pack, frame) in enumerate(STILLS.items()):
        still = scratch / f"{pack}.png"
        _render(assets, pack, assets / "demo.mp4", still, "--time", str(frame * FRAME_MS),
                "--mask", f"person={assets / 'face-person.png'}")
        tile = Image.open(still).convert("RGB").resize(TILE_PX, Image.LANCZOS)
        tile.putalpha(corners.reduce(4))
        row, column = divmod(index, COLUMNS)
        sheet.paste(tile, (column * (width + GAP_PX), row * (height + GAP_PX)))
    sheet.save(output, optimize=True)


def _animation(assets: Path, scratch: Path, output: Path) -> None:
    inputs: list[str | Path] = []
    for pack in MOVING:
        _render(assets, pack, assets / "demo.mp4", scratch / f"{pack}.mp4")
        inputs += ["-i", scratch / f"{pack}.mp4"]
    width, height = MOVING_TILE_PX
    # Denoising stills the background, which a GIF then stores only once.
    _ffmpeg(*inputs, "-filter_complex",
            f"hstack={len(MOVING)},framestep=2,scale={len(MOVING) * width}:{height}:flags=area,"
            "hqdn3d=0:0:8:8,split[a][b];[a]palettegen[p];[b][p]paletteuse=none",
            scratch / "all.gif")
    subprocess.run(["gifsicle", "-O3", "--lossy=30", scratch / "all.gif", "-o", output], check=True)


def _effects(assets: Path, scratch: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, (packs, properties) in EFFECTS.items():
        _render(assets, packs[0], assets / "demo.mp4", scratch / "effect.png",
                *(str(assets / "packs" / pack) for pack in packs[1:]), "--time", "0",
                "--mask", f"person={assets / 'face-person.png'}",
                *(word for value in properties for word in ("--set", value)))
        picture = Image.open(scratch / "effect.png").convert("RGB")
        picture.resize(EFFECT_TILE_PX, Image.LANCZOS).save(folder / f"{name}.jpg", quality=90)


def build(assets: Path) -> None:
    images = assets.parent / "docs" / "images"
    images.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        _gallery(assets, Path(scratch), images / "gallery.png")
        _animation(assets, Path(scratch), images / "demo.gif")
        _effects(assets, Path(scratch), images / "effects")
