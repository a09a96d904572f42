"""Starting a real Chromium."""

from tests.support.programs import installed_chromium


async def launch(playwright):
    # Software WebGL, for PIXI on machines with no GPU.
    arguments = ["--disable-quic", "--enable-unsafe-swiftshader"]
    return await playwright.chromium.launch(executable_path=installed_chromium(), args=arguments)
