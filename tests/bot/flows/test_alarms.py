import json
from contextlib import suppress

import pytest

from core.ladder import Phase
from gmail.errors import GmailError
from proeftijd.secrets import Secret, Secrets
from sandbox.server import Response, serve
from tests.world import ON_CALL, words


def sounded(world):
    world.run("alarms", "alarms", "post")
    return [message["text"] for message in world.slack.messages(ON_CALL)]


def test_a_healthy_service_is_silent(world):
    world.put_in(Phase.SUGGEST)
    assert sounded(world) == []


def test_stalled_intake_pages_once_and_its_recovery_is_announced(world):
    for times in (1, 2):
        world.clock.skip(minutes=6)
        assert sum("geen mail meer binnen" in text for text in sounded(world)) == times
        world.settle()
        sounded(world)
        assert len(world.posted("Opgelost")) == times


@pytest.mark.parametrize(
    ("secret", "named"),
    [(Secret.GMAIL_READ_TOKEN, "leestoegang"), (Secret.GMAIL_WRITE_TOKEN, "schrijftoegang")],
)
def test_a_dead_token_is_named_with_its_remedy(world, secret, named):
    world.gmail.revoke(json.loads(Secrets(world.folder).get(secret)))
    with suppress(GmailError):
        world.settle()
    [page] = sounded(world)
    assert named in page
    assert "proeftijd connect" in words(world.slack.messages(ON_CALL))


def test_a_silent_gateway_matters_only_above_shadow(world):
    world.clock.skip(minutes=3)
    assert sounded(world) == []
    world.put_in(Phase.SUGGEST)
    world.clock.skip(minutes=3)
    assert "gateway" in sounded(world)[0]


def test_the_heartbeat_stops_while_something_is_wrong(make_world):
    beats = []
    with serve(lambda request: beats.append(request.path) or Response.json({})) as url:
        world = make_world(monitoring={"heartbeat_url": f"{url}ping"})
        world.run("heartbeat")
        world.clock.skip(minutes=6)
        world.run("heartbeat")
    assert beats == ["/ping"]
