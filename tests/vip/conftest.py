import pytest


@pytest.fixture(scope="session")
def emma(public):
    """The VIP's folder in etxmato/emma_02, which has RCA's interpreter and monitor."""
    folder = public / "etxmato/emma_02/data/Vip"
    if not folder.is_dir():
        pytest.skip("the public folder does not hold etxmato/emma_02")
    return folder


@pytest.fixture(scope="session")
def rca_interpreter(emma):
    return (emma / "chip8.ram").read_bytes()


@pytest.fixture(scope="session")
def rca_monitor(emma):
    return (emma / "vip.rom").read_bytes()
