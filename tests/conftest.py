import os
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from tests import mail_servers
from tests.postgres import programs, running_server
from tests.quick import is_quick

# Every test of these modules runs on both databases. So does any that asks for `database`.
ON_BOTH = {
    "test_backups",
    "test_cli_orders",
    "test_cli_players",
    "test_clock",
    "test_delivery",
    "test_hex_games",
    "test_races",
    "test_web_pages",
}

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="run only what tests/quick.py keeps")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        config.hook.pytest_deselected(items=[test for test in items if not is_quick(test)])
        items[:] = filter(is_quick, items)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("KONRAD_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skipped where none may be: {report.longrepr}"
    return report


def pytest_generate_tests(metafunc):
    named = metafunc.definition.path.stem in ON_BOTH
    if named or "database" in metafunc.fixturenames:
        metafunc.parametrize("_engine", ["sqlite", "postgres"], indirect=True)


@pytest.fixture(autouse=True)
def _engine(request, monkeypatch):
    if getattr(request, "param", "sqlite") == "sqlite":
        return ""
    url = request.getfixturevalue("postgres").new_database()
    monkeypatch.setenv("KONRAD_DATABASE_URL", url)
    return url


@pytest.fixture(autouse=True)
def _same_dice_each_time(request, monkeypatch):
    """Each game still gets a secret of its own, but a test's games get the same ones every run."""
    source = SimpleNamespace(token_bytes=Random(request.node.name).randbytes)
    monkeypatch.setattr("gm_console.desk.core.create_game.secrets", source)


@pytest.fixture
def database(_engine):
    """The address that KONRAD_DATABASE_URL has in this test; empty on SQLite."""
    return _engine


@pytest.fixture(scope="session")
def postgres():
    if not programs():
        pytest.skip("PostgreSQL's server or psycopg is not installed, so only SQLite is tested")
    with running_server() as server:
        yield server


@pytest.fixture(scope="session")
def authority(tmp_path_factory):
    return mail_servers.Authority(tmp_path_factory.mktemp("authority"))


@pytest.fixture
def postbox(authority, monkeypatch):
    """An SMTP server, which this process and its children trust."""
    monkeypatch.setenv("SSL_CERT_FILE", str(authority.file))
    with mail_servers.running_postbox(authority) as box:
        yield box


@pytest.fixture(scope="session")
def dovecot(authority):
    if not mail_servers.dovecot_program():
        pytest.skip("Dovecot 2.3 is not installed, so no mailbox is tested")
    with mail_servers.running_dovecot(authority) as server:
        yield server


@pytest.fixture
def provider(postbox, dovecot):
    return mail_servers.Provider(postbox, dovecot)
