import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from attnio import UnavailableError
from attnio.replies.generators import on_demand
from attnio.replies.generators.on_demand import OnDemand
from tests.attnio.replies.generators.servers import brief


class Flaky:
    """Takes ten seconds of its own clock to fail, whether it loads or writes."""

    name = "flaky"

    def __init__(self):
        self.now, self.tries, self.down = 0.0, 0, True

    def load(self):
        self.tries += 1
        if self.down:
            time.sleep(0.2)
            self.now += 10
            raise UnavailableError("It is down.")
        return self

    def candidates(self, brief):
        self.load()
        yield "A reply."


@pytest.fixture
def flaky(monkeypatch):
    flaky = Flaky()
    monkeypatch.setattr(on_demand, "monotonic", lambda: flaky.now)
    return flaky


def ask(generator, times):
    def once(_):
        try:
            return next(generator.candidates(brief()))
        except UnavailableError:
            return None

    with ThreadPoolExecutor(times) as threads:
        return set(threads.map(once, range(times)))


def test_a_failed_download_is_tried_once_in_ten_minutes(flaky):
    generator = OnDemand("flaky", flaky.load)
    assert flaky.tries == 0
    assert ask(generator, 6) == {None}
    flaky.now, flaky.down = 600, False
    assert (ask(generator, 6), flaky.tries) == ({None}, 1)
    flaky.now = 611
    assert ask(generator, 1) == ask(generator, 6) == {"A reply."}


def test_while_it_is_down_one_request_waits_and_one_warning_is_logged(flaky, caplog):
    generator = OnDemand("flaky", lambda: flaky)
    assert ask(generator, 1) == ask(generator, 6) == {None}
    assert flaky.tries == 1
    flaky.now += 51
    assert (ask(generator, 6), flaky.tries) == ({None}, 2)
    assert caplog.text.count("It is down.") == 1
    flaky.now, flaky.down = flaky.now + 51, False
    assert ask(generator, 1) == ask(generator, 6) == {"A reply."}
