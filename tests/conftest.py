import os


def pytest_configure(config):
    """Tests compile into the project's own cache, and not into the user's."""
    os.environ.setdefault("COLOMA_CACHE", str(config.rootpath / ".pytest_cache" / "coloma"))
