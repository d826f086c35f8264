from contextlib import ExitStack

import pytest

from tests.network.loopback import Loopback


@pytest.fixture
def net():
    with ExitStack() as stack:
        yield Loopback(stack)
