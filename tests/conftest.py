import signal

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("moments")

settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real saves or settings."""
    monkeypatch.setenv("DEEPBLUE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def pytest_configure():
    """Under `nohup` these signals are ignored, and the programs that we start would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for name in ("SIGHUP", "SIGQUIT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
