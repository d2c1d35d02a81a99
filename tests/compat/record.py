#!/usr/bin/python3
"""Checks that each release's interface is still there, unchanged. Additions pass.

A release's record holds what it added. It has one fact a line: about the public headers, as clang
reads them for a 64-bit target, the shared library's symbols, the pack schema and the tool's help.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
HERE = Path(__file__).parent
CLANG = ["clang", "--target=x86_64-linux-gnu", "-std=c11", "-ffreestanding", "-fsyntax-only",
         "-Qunused-arguments", f"-I{ROOT / 'include'}",
         "-include", "facesticker/facesticker.h", "-x", "c", "/dev/null"]

# Besides those with a struct_size: what travels with a stride, or only the library makes.
# Their sizes are left out, so that they may grow at their ends.
STRIDED = {"fsk_face"}
MADE_BY_THE_LIBRARY = {
    "fsk_draw_texture", "fsk_draw_buffer", "fsk_draw_command", "fsk_draw_sprites", "fsk_draw_layer",
    "fsk_draw_mesh", "fsk_draw_material", "fsk_placement", "fsk_model_info", "fsk_model_image",
    "fsk_model_material", "fsk_primitive", "fsk_draw_list", "fsk_draw_pass", "fsk_draw_light",
    "fsk_draw_shadow", "fsk_mask_name"}
# These count their enums, to which later releases may add.
GROWING_COUNTS = {"FSK_SIGNAL_COUNT", "FSK_EMOTION_COUNT", "FSK_PERSONALITY_COUNT",
                  "FSK_PASS_SHADER_COUNT"}


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def enum_values(enum: Json) -> Iterator[str]:
    value = -1
    for constant in enum["inner"]:
        if constant["kind"] == "EnumConstantDecl":
            given = [part for part in constant.get("inner", []) if "value" in part]
            value = int(given[0]["value"]) if given else value + 1
            if constant["name"] not in GROWING_COUNTS:
                yield f"enum {constant['name']} = {value}"


def declarations() -> Iterator[str]:
    for node in json.loads(run(*CLANG, "-Xclang", "-ast-dump=json"))["inner"]:
        name = node.get("name", "")
        if node["kind"] == "EnumDecl":
            yield from enum_values(node)
        elif node["kind"] in ("FunctionDecl", "TypedefDecl") and name.startswith("fsk_"):
            kind = "function" if node["kind"] == "FunctionDecl" else "type"
            yield f"{kind} {name}: {node['type']['qualType']}"


def macros() -> Iterator[str]:
    for name in sorted(re.findall(r"#define (FSK_\w+)\(", run(*CLANG, "-E", "-dM"))):
        if not name.startswith(("FSK_INIT_SECOND", "FSK_INIT_NO_", "FSK_INIT_TYPE")):  # Private.
            yield f"macro {name}"


def layouts() -> Iterator[str]:
    dump = run(*CLANG, "-Xclang", "-fdump-record-layouts-complete")
    for name, body, size in re.findall(r"Layout\n +0 \| struct (fsk_\w+)\n(.*?)\[sizeof=(\d+)",
                                       dump, re.DOTALL):
        # A nested struct has lines of its own, but a nameless union's members count as fields.
        indent = 3
        for offset, spaces, field in re.findall(r"(\d+) \|( +)(.+)", body):
            if "(anonymous" in field:
                indent = 5
            elif len(spaces) <= indent:
                indent = len(spaces)
                kind, member = field.rsplit(" ", 1)
                yield f"field {name}.{member} at {offset}: {kind}"
        if name in MADE_BY_THE_LIBRARY:
            continue
        if name in STRIDED or " struct_size\n" in body:
            yield f"grows {name} from {size}"
        else:
            yield f"size {name} = {size}"


def symbols(build: Path) -> Iterator[str]:
    for name in run("nm", "-D", "--defined-only", "-j", build / "libfacesticker.so").split():
        if name.startswith("fsk_"):
            yield f"symbol {name}"


def pack_keys(schema: Json, definitions: Json, path: str) -> Iterator[str]:
    if "$ref" in schema:
        yield from pack_keys(definitions[schema["$ref"].split("/")[-1]], definitions, path)
    for choice in schema.get("enum", []) + schema.get("examples", []):
        yield f"pack {path} takes {json.dumps(choice)}"
    if "default" in schema:
        yield f"pack {path} defaults to {json.dumps(schema['default'])}"
    for key, member in schema.get("properties", {}).items():
        inner = f"{path}.{key}".lstrip(".")
        yield f"pack {inner}"
        yield from pack_keys(member, definitions, inner)
    for key, suffix in (("items", "[]"), ("propertyNames", "{}")):
        if key in schema:
            yield from pack_keys(schema[key], definitions, path + suffix)
    for alternative in schema.get("anyOf", []) + schema.get("oneOf", []):
        yield from pack_keys(alternative, definitions, path)


def tool(build: Path) -> Iterator[str]:
    program = build / "facesticker"
    for command in re.findall(r"^  (\w+) ", run(program, "--help"), re.MULTILINE):
        yield f"tool {command}"
        options = re.findall(r"^  (?:(-\w),|   ) (--[\w-]+)( \S)?", run(program, command, "--help"),
                             re.MULTILINE)
        for letter, word, value in options:
            for flag in f"{word} {letter}".split():
                yield f"tool {command} {flag}{' VALUE' if value else ''}"


def describe(build: Path) -> list[str]:
    schema = json.loads((ROOT / "docs/pack.schema.json").read_text(encoding="utf-8"))
    return list(dict.fromkeys([*declarations(), *macros(), *layouts(), *symbols(build),
                               *pack_keys(schema, schema["$defs"], ""), *tool(build)]))


def faults(recorded: list[str], present: list[str]) -> Iterator[str]:
    for fact in recorded:
        grows = re.fullmatch(r"grows (\w+) from (\d+)", fact)
        if not grows:
            if fact not in present:
                yield f"removed or changed: {fact}"
            continue
        # An old program's struct_size covers its padding, which may hold anything.
        for other in present:
            field = re.match(rf"field {grows[1]}\.\w+ at (\d+)", other)
            if field and other not in recorded and int(field[1]) < int(grows[2]):
                yield f"a new field must start at byte {grows[2]} or later: {other}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a full build, with the tool and shared library")
    parser.add_argument("--write", metavar="VERSION", help="record what a new release adds")
    arguments = parser.parse_args()
    present = describe(arguments.build.resolve())
    recorded = [fact for record in sorted(HERE.glob("api-*.txt"))
                for fact in record.read_text(encoding="utf-8").splitlines()]
    if arguments.write:
        with open(HERE / f"api-{arguments.write}.txt", "x", encoding="utf-8") as record:
            record.writelines(f"{fact}\n" for fact in present if fact not in recorded)
        return 0
    found = list(faults(recorded, present))
    print("\n".join(found) or f"All {len(recorded)} recorded facts hold.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
