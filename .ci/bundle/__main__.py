"""`python .ci/bundle` builds a folder in dist/ that runs with no Python installed, for the system that it is run on."""

import tempfile
from pathlib import Path

import PyInstaller.__main__

HERE = Path(__file__).resolve().parent

with tempfile.TemporaryDirectory() as work:
    places = ["--distpath", str(HERE.parents[1] / "dist"), "--workpath", work]
    PyInstaller.__main__.run([str(HERE / "diedrop.spec"), *places, "--noconfirm", "--log-level", "WARN"])
