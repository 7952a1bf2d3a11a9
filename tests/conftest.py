import os
import signal
from contextlib import suppress
from pathlib import Path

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

if os.name == "nt":  # the tests' own files are in UTF-8 with LF, as on other platforms
    _read, _write = Path.read_text, Path.write_text
    Path.read_text = lambda path, encoding="utf-8", **more: _read(path, encoding, **more)
    Path.write_text = lambda path, text, encoding="utf-8", errors=None, newline="\n": _write(
        path, text, encoding, errors, newline
    )


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real saves or settings."""
    monkeypatch.setenv("DEEPBLUE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def links(tmp_path):
    """Skip a test where it may make no symbolic link."""
    with suppress(OSError):
        (tmp_path / "link").symlink_to("anywhere")
    if not (tmp_path / "link").is_symlink():
        pytest.skip("Windows makes links only with a privilege")
    (tmp_path / "link").unlink()


def pytest_configure():
    """Under `nohup` these signals are ignored, and the programs that we start would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for name in ("SIGHUP", "SIGQUIT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
