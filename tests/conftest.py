import os
import shutil
import tempfile

import pytest
from hypothesis import configuration, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle BLAS threads spin, and each core is busy
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
configuration.set_hypothesis_home_dir(f"{tempfile.gettempdir()}/lossreel-hypothesis")


@pytest.fixture(scope="session", autouse=True)
def cache_folder(tmp_path_factory):
    """Never the user's own. The processes of one test run share it."""
    run = tmp_path_factory.getbasetemp()
    folder = (run.parent if "PYTEST_XDIST_WORKER" in os.environ else run) / "cache"
    os.environ["LOSSREEL_CACHE_DIR"] = str(folder)
    return folder


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run the slow tests")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        for item in items:
            if "slow" in item.keywords:
                item.add_marker(pytest.mark.skip(reason="needs --full"))


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "./run test --full installs Chromium"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser):
    """Opens a file with no network, and fails the test on a script's error or a request."""
    contexts, faults = [], []

    def open_page(file, fragment="", **settings):
        size = {"width": 1280, "height": 720}
        contexts.append(browser.new_context(**{"viewport": size, "offline": True} | settings))
        contexts[-1].set_default_timeout(20_000)
        contexts[-1].on("weberror", lambda error: faults.append(error.error))
        contexts[-1].on("request", lambda r: r.url.startswith("http") and faults.append(r.url))
        page = contexts[-1].new_page()
        page.goto(file.as_uri() + fragment)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
