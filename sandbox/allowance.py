"""The sliding window behind Gmail's quota and Slack's rate limits."""

from collections import deque


class Allowance:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._spent: deque[tuple[float, int]] = deque()
        self._total = 0

    def spend(self, cost: int, *, limit: int, now: float) -> float:
        """Return 0 if the cost fits and was spent, or else the seconds until something is freed."""
        while self._spent and self._spent[0][0] <= now:
            self._total -= self._spent.popleft()[1]
        if self._total + cost > limit:
            return self._spent[0][0] - now if self._spent else self._seconds
        self._spent.append((now + self._seconds, cost))
        self._total += cost
        return 0
