"""What the built programs run. `diedrop-app` is `diedrop` with no console, so it shows errors in a box."""

import io
import multiprocessing
import os
import sys

from diedrop.cli import main

if __name__ == "__main__":
    import platformdirs

    # PyInstaller gives matplotlib a new folder at each start, where it would list the computer's fonts again.
    os.environ["MPLCONFIGDIR"] = str(platformdirs.user_cache_path("diedrop", appauthor=False) / "matplotlib")
    windowed = sys.stderr is None
    if windowed:
        sys.stdout, sys.stderr = io.StringIO(), io.StringIO()
    multiprocessing.freeze_support()  # a worker starts here too, and goes no further
    try:
        main()
    except SystemExit as end:
        if windowed and end.code:
            import pygame

            pygame.display.message_box("diedrop", sys.stderr.getvalue()[-2000:], "error")
        raise
