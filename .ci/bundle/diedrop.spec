# PyInstaller's recipe, which it runs as Python with its own names defined.
import platform
import shutil
import sys
from pathlib import Path

import pygame
from PIL import Image
from PyInstaller.utils.hooks import collect_data_files, copy_metadata

ROOT = Path(SPECPATH).parents[1]
sys.path.insert(0, str(ROOT))

from diedrop.app.launch import icon

picture = Path(workpath, "diedrop.png")
Image.frombytes("RGBA", (512, 512), pygame.image.tobytes(icon(512), "RGBA")).save(picture)

# Commands, screens and games are imported by name, which PyInstaller cannot see.
modules = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in ROOT.glob("diedrop/**/*.py")]
modules = [name.removesuffix(".__init__") for name in modules]

analysis = Analysis(
    [str(Path(SPECPATH, "start.py"))],
    pathex=[str(ROOT)],
    hiddenimports=modules,
    datas=[
        (str(ROOT / "grids"), "diedrop/grids"),
        *collect_data_files("diedrop"),
        *collect_data_files("noto_cjk_sans_jp_regular"),
        *collect_data_files("noto_cjk_sans_jp_bold"),
        *copy_metadata("diedrop", recursive=True),  # versions and licences
    ],
    module_collection_mode={"diedrop": "pyz+py"},  # cached throws are keyed by the engine's source
    hooksconfig={"matplotlib": {"backends": ["Agg", "PDF", "SVG"]}},
    # Libraries that ours would use if they were there.
    excludes=["dask", "distributed", "hypothesis", "mypy", "OpenGL", "pkg_resources", "pytest", "setuptools", "tkinter"],
)
archive = PYZ(analysis.pure)


def program(name, console):
    shown = None if sys.platform == "linux" else str(picture)  # Linux programs hold no icon
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=shown)


programs = [program("diedrop", console=True)]
if sys.platform != "linux":
    programs.insert(0, program("diedrop-app", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name=f"diedrop-{platform.system().lower()}")
shutil.copy(picture, folder.name)
print(f"Built {folder.name}")
