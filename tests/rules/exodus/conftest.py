import pytest

from tests.rules.exodus.ships import Ship


@pytest.fixture
def scout(gm):
    return Ship(gm)
