"""Finding and starting a real Chromium."""

import os
import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


def installed_chromium():
    """The browser's path, or None to use the one that Playwright downloads."""
    return os.environ.get("HEATCHECK_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


async def launch(playwright):
    # Software WebGL, for PIXI on machines with no GPU.
    arguments = ["--disable-quic", "--enable-unsafe-swiftshader"]
    return await playwright.chromium.launch(executable_path=installed_chromium(), args=arguments)
