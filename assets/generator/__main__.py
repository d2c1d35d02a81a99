"""Usage, from the project's top folder: python3 -m assets.generator [SUBJECT ...]"""

import argparse
from pathlib import Path

from . import (bunny, cat, creature, effects, face, gallery, glasses, hat, hearts, party, pearls,
               picker, rainbow, sunglasses, tiger, toon)

SUBJECTS = {module.__name__.rpartition(".")[2]: module.build for module in (
    face, cat, hearts, rainbow, party, tiger, glasses, sunglasses, hat, pearls, bunny, creature,
    toon, picker, effects, gallery)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m assets.generator",
                                     description="Remakes the project's assets in place.")
    parser.add_argument("subjects", nargs="*", metavar="SUBJECT",
                        help=f"any of {', '.join(SUBJECTS)}; all of them by default")
    names = parser.parse_args().subjects or list(SUBJECTS)
    for name in names:
        if name not in SUBJECTS:
            parser.error(f"no subject is called {name}; there are {', '.join(SUBJECTS)}")
    for name in names:
        print(name, flush=True)
        SUBJECTS[name](Path(__file__).resolve().parents[1])


if __name__ == "__main__":
    main()
