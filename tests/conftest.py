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
