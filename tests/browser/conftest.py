import pytest
from playwright.async_api import async_playwright

from tests.support.chromium import launch


@pytest.fixture(scope="session")
async def browser():
    async with async_playwright() as playwright:
        chromium = await launch(playwright)
        yield chromium
        await chromium.close()
