import contextlib
import shutil
import subprocess

import httpx2
import pytest
from playwright.async_api import async_playwright, expect

from tests.harness import PATIENCE_MS, SERVER, bare_environment

expect.set_options(timeout=PATIENCE_MS)


class Launch:
    def __init__(self, process):
        self.process, self.address = process, process.stdout.readline().strip()
        self.origin, _, self.token = self.address.partition("/#")

    def request(self, method, path, json=None, **headers):
        headers = {"Authorization": f"Bearer {self.token}"} | headers
        return httpx2.request(
            method, self.origin + path, json=json, headers=headers, trust_env=False, timeout=60
        )


@pytest.fixture
def launch(tmp_path):
    @contextlib.contextmanager
    def launch(*flags, command="client", **variables):
        environment = bare_environment(tmp_path, DBUS_SESSION_BUS_ADDRESS="unix:path=/nowhere") | variables
        with subprocess.Popen(
            [SERVER, command, *flags], env=environment, stdout=subprocess.PIPE, text=True
        ) as process:
            try:
                yield Launch(process)
            finally:
                process.terminate()
        assert process.returncode == 0

    return launch


@pytest.fixture(scope="session")
async def chromium(anyio_backend):
    names = ["chromium", "chromium-browser", "google-chrome", "microsoft-edge"]
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, names))))


@pytest.fixture
async def page(chromium):
    page, errors = await chromium.new_page(viewport={"width": 1280, "height": 780}), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    await page.close()
    assert not errors
