import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.slack.commands import COMMANDS, run_command
from bot.slack.office import Caller
from core.ladder import Phase
from sandbox.slack.blocks import message_problems
from tests.world import ADMIN

_WORDS = [
    *("1", "2", "#3", "0", "-1", "999999999", "9" * 30, "²", "٣", "1.5", "x" * 4000, "\x00", "a\x00@b.nl"),
    *("order_status", "shadow", "legal", "add", "remove", "list", "off", "on", "week", "...", '"', "`"),
    *("<@U0SANNE>", "<@U0SANNE|sanne>", "<@>", "<!channel>", "@sanne", "anna@postbus.example"),
    *("2027-01-31", "31-02", "0001-01-01", "9999-12-31", "31-12-9999", "morgen", "maandag", "7d", "tot"),
]
ANY_WORDS = st.lists(st.sampled_from(_WORDS) | st.text(max_size=8), max_size=4).map(" ".join).map(str.split)


@pytest.fixture
def world(world):
    world.put_in(Phase.SEND)
    world.asks()
    return world


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(words=ANY_WORDS)
def test_whatever_follows_a_command_gets_a_valid_answer_that_alerts_no_channel(world, words):
    caller = Caller(world.bot.office, world.desk, ADMIN)
    for typed in ([], *([name] for name in COMMANDS), ["rules", "add", "legal"], ["oncall", "off"]):
        answer = run_command(caller, [*typed, *words])
        assert not message_problems(answer.blocks)
        assert not world.slack.mentions({"text": answer.text, "blocks": answer.blocks}) & {
            "channel",
            "here",
            "everyone",
        }
