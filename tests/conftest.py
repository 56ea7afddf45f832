import gc
import os

import pandas as pd
import pytest
from hypothesis import settings

from tests.paths import INPUTS

gc.set_threshold(50_000)  # with all libraries loaded, Python's own pace spends much of the time on collecting
settings.register_profile("quick", max_examples=30, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def bfi():
    import bueg_core as bueg

    return bueg.load_example("bfi").dropna()


@pytest.fixture(scope="session")
def bfi_fit(bfi):
    import bueg_core as bueg

    return bueg.estimate(bfi, seed=1)


@pytest.fixture(scope="session")
def clean():
    return pd.read_csv(INPUTS / "clean.csv")


def pytest_sessionfinish(session):
    """CI allows no skip."""
    if os.environ.get("CI") and session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
