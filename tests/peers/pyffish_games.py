"""Teaches pyffish the built-in games that it lacks."""

import re
from pathlib import Path

import pyffish  # type: ignore[import-not-found, unused-ignore]

DEFINITIONS = (Path(__file__).parents[1] / "data" / "peer-variants.ini").read_text()


def load_variants(file: Path | None = None) -> None:
    """With those of `file`, unless pyffish has been taught already."""
    if "gorogoroplus" not in pyffish.variants():
        pyffish.load_variant_config(DEFINITIONS + (file.read_text() if file else ""))


def section(name: str) -> str:
    """Empty for a game that pyffish has of its own."""
    found = re.search(rf"^\[{name}:.*\n(.+\n)*", DEFINITIONS, re.MULTILINE)
    return found[0] if found else ""
