import pytest

from diedrop.errors import DiedropError


def refused(log, move, rule):
    before = log.state
    with pytest.raises(DiedropError, match=rule):
        log.play(move)
    assert log.state is before
