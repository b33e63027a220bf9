import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from vipmaster.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test reads the settings of whoever runs it, or leaves a saved game among theirs."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("VIPMASTER_HOME", str(home))
    return home


@pytest.fixture
def cli(capsys):
    """Runs a command line in this process: `cli("hint", 4, "1122=1,0").out`."""

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def public():
    """The folder of public repositories, laid out as OWNER/NAME/..."""
    folder = os.environ.get("VIPMASTER_PUBLIC")
    if not folder:
        pytest.skip("VIPMASTER_PUBLIC does not name a folder of public programs")
    return Path(folder)
