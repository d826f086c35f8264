import pytest

from tests.app import monkey


@pytest.mark.parametrize("screen", monkey.STARTS)
def test_random_use_raises_nothing(tmp_path, screen):
    assert monkey.run(tmp_path, seed=1, events=80, starts=[screen]).total() == 80
