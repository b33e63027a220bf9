import io

import pytest


@pytest.fixture
def piped(cli, monkeypatch):
    """Runs a command line with these bytes as its standard input."""

    def run(data, *words):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        return cli(*words)

    return run
