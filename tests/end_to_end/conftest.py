import time

import pytest


@pytest.fixture
def eventually():
    def wait(find, seconds=60):
        deadline = time.monotonic() + seconds
        while not (found := find()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.05)
        return found

    return wait
