import os
import tempfile

import pytest
from hypothesis import configuration, settings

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
