import pytest

from tests.rules.salvage_union.mechs import Fielded


@pytest.fixture
def field(table):
    """Fields a mech: by default an open one with Capacity 10, 20 SP and a few plain parts."""
    return lambda unit="mech", *parts, **spec: Fielded(table, unit, parts, spec)
