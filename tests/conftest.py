import os

import pytest
from hypothesis import HealthCheck, settings

# The user's own database is none of the tests' business.
os.environ.pop("KONRAD_DATABASE_URL", None)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("KONRAD_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skipped where none may be: {report.longrepr}"
    return report
