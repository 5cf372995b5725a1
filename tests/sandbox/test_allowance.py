from hypothesis import given
from hypothesis import strategies as st

from sandbox.allowance import Allowance


@given(st.lists(st.tuples(st.integers(0, 40), st.integers(1, 60))))
def test_a_cost_is_refused_exactly_when_the_last_minute_has_no_room_for_it(steps):
    allowance, now, spent = Allowance(seconds=60), 0, []
    for pause, cost in steps:
        now += pause
        fits = cost + sum(units for at, units in spent if at > now - 60) <= 100
        assert (allowance.spend(cost, limit=100, now=now) == 0) == fits
        if fits:
            spent.append((now, cost))
