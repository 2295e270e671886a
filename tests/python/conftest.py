import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# That of `cargo test`, so that the user's own cache is left alone.
os.environ.setdefault("RAION_CACHE", str(ROOT / "target" / "tmp" / "cache"))


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def data():
    return ROOT / "tests" / "data"


@pytest.fixture
def rows(data):
    def read(name):
        lines = (data / name).read_text(encoding="utf-8").splitlines()
        return [line.split("\t") for line in lines if line and not line.startswith("#")]

    return read
