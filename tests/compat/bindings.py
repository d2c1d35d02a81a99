#!/usr/bin/python3
"""Checks that Java, the web and Swift keep up with the public headers.

Each function is called by each binding, or left_out.txt says why not. Each enum that a binding
mirrors has the same names in the same order. Each macro that Swift cannot import has a function.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = ROOT / "include/facesticker"
LEFT_OUT = Path(__file__).with_name("left_out.txt")

# The web's lists name their C enum in a comment.
JAVA_ENUMS = {
    "CameraFrame.Format": "fsk_camera_format", "CameraFrame.ColorMatrix": "fsk_color_matrix",
    "CameraMask.Format": "fsk_mask_format", "Event.Type": "fsk_event_type",
    "FaceState.Signal": "fsk_signal", "Output.Fit": "fsk_fit", "Pack.Severity": "fsk_severity",
    "Pack.Need": "fsk_need", "Player.NodeStatus": "fsk_node_status",
    "PropertyInfo.Type": "fsk_property_type", "StickerException.Kind": "fsk_result",
    "Tracking.Layout": "fsk_layout", "Tracking.Feature": "fsk_feature",
    "Tracking.ShapeOrder": "fsk_shape_order"}


def code_of(*paths: Path) -> str:
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    return re.sub(r"//.*|/\*(?s:.*?)\*/", "", text)


HEADERS = {str(path.relative_to(INCLUDE)): code_of(path) for path in INCLUDE.rglob("*.h")}
ALL_HEADERS = "\n".join(HEADERS.values())
WEB_SOURCES = [path for path in ROOT.glob("src/web/lib/*.ts") if path.name != "wasm.d.ts"]
BINDINGS = {"java": code_of(*ROOT.glob("src/jni/*.c")),
            "web": code_of(*WEB_SOURCES, *ROOT.glob("src/web/*.c"))}


def check_functions(binding: str) -> Iterator[str]:
    rows = [line.split(maxsplit=2) for line in LEFT_OUT.read_text(encoding="utf-8").splitlines()
            if line and not line.startswith("#")]
    excused = {name for names, name, _reason in rows if binding in names.split(",")}
    needed = set()
    for header, code in HEADERS.items():
        for function in re.findall(r"FSK_API [^;(]*\b(fsk_\w+)\(", code):
            if not re.search(rf"\b_?{function}\b", BINDINGS[binding]):
                excuses = excused & {function, header, header.split("/")[0] + "/"}
                needed |= excuses
                if not excuses:
                    yield f"{binding} lacks {function}; add it, or its reason to {LEFT_OUT.name}"
    for name in sorted(excused - needed):
        yield f"{LEFT_OUT.name}: {binding} does not lack {name}"


def check_enum(place: str, names: list[str], enum: str) -> Iterator[str]:
    body = re.search(rf"typedef enum {enum} {{(.*?)}}", ALL_HEADERS, re.DOTALL)
    constants = [name for name in re.findall(r"FSK_\w+", body[1] if body else "")
                 if name != "FSK_OK" and not name.endswith("_COUNT")]
    if len(names) != len(constants) or not all(
            constant.replace("_", "").endswith(name.replace("_", "").upper())
            for constant, name in zip(constants, names)):
        yield f"{place} has {names}, but {enum} has {constants}"


def check_enums() -> Iterator[str]:
    for path in ROOT.glob("src/jni/java/facesticker/*.java"):
        for name, body in re.findall(r"enum (\w+) {(.*?)[;}]", code_of(path), re.DOTALL):
            place = f"{path.stem}.{name}"
            names = re.findall(r"[A-Z]\w*", body)
            yield from check_enum(place, names, JAVA_ENUMS.get(place, "no enum"))
    lists = [(path.name, *found) for path in WEB_SOURCES for found in re.findall(
        r"/\*\* (fsk_\w+).*\*/\n.* = \[([^]]*)]", path.read_text(encoding="utf-8"))]
    if not lists:
        yield "no list in src/web/lib names its C enum"
    for place, enum, body in lists:
        yield from check_enum(place, re.findall(r"\w+", body), enum)


def check_swift() -> Iterator[str]:
    for struct in re.findall(r"typedef struct (fsk_\w+) {\s*uint32_t struct_size", ALL_HEADERS):
        if struct != "fsk_draw_list" and f"FSK_DEFINE_INIT({struct})" not in HEADERS["init.h"]:
            yield f"init.h lacks FSK_DEFINE_INIT({struct})"
    for array in re.findall(r"fsk_items (\w+);", ALL_HEADERS):
        if not re.search(rf"FSK_DEFINE_ITEM\(\w+, {array},", HEADERS["init.h"]):
            yield f"init.h lacks an FSK_DEFINE_ITEM for {array}"


if __name__ == "__main__":
    problems = [*check_functions("java"), *check_functions("web"), *check_enums(), *check_swift()]
    sys.exit("\n".join(problems) or None)
