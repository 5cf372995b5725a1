"""Against an agent that answers anything it likes. The real one is tested in tests/agent."""

import socket
import threading
import time
from contextlib import suppress

import pytest

from bot.agent_client import AgentClient
from core.catalogue import entries
from core.contract import MAX_MESSAGE_BYTES, Failure
from core.handover import NeedsPerson
from sandbox.server import Response, serve
from tests.agent.running import CLASSIFY, DRAFT, TOKEN

SORTED = {"intent": "order_status", "confidence": 0.9, "partly_out_of_scope": False, "tokens": 1}
DRAFTED = {"body": "Hallo", "author": "model@1", "tokens": 1}


def handover(url, request=DRAFT, timeout_seconds=20):
    client = AgentClient(url, TOKEN, timeout_seconds)
    with pytest.raises(NeedsPerson) as raised:
        (client.classify if request is CLASSIFY else client.draft)(request)
    return raised.value.reason, raised.value.detail


@pytest.mark.parametrize(
    ("request_", "response", "reason"),
    [
        (CLASSIFY, Response.json(SORTED | {"intent": "refund"}), Failure.UNKNOWN_INTENT),
        (CLASSIFY, Response.json(SORTED | {"confidence": 1.5}), Failure.MALFORMED),
        (CLASSIFY, Response.json(SORTED | {"confidence": float("nan")}), Failure.MALFORMED),
        (CLASSIFY, Response.json(SORTED | {"partly_out_of_scope": "no"}), Failure.MALFORMED),
        (CLASSIFY, Response.json(SORTED | {"tokens": 2**70}), Failure.MALFORMED),
        (DRAFT, Response.json(DRAFTED | {"to": "x@evil.example"}), Failure.MALFORMED),
        (DRAFT, Response.json(DRAFTED | {"body": " "}), Failure.MALFORMED),
        (DRAFT, Response.json(DRAFTED | {"body": "\0"}), Failure.MALFORMED),
        (DRAFT, Response.json(DRAFTED | {"body": "\ud800"}), Failure.MALFORMED),
        (DRAFT, Response.json(DRAFTED | {"author": "a\nb"}), Failure.MALFORMED),
        (DRAFT, Response(200, b"[" * 100_000), Failure.MALFORMED),
        (DRAFT, Response(200, b"x", {"Content-Encoding": "gzip"}), Failure.MALFORMED),
        (DRAFT, Response(200, b" " * (MAX_MESSAGE_BYTES + 1)), Failure.OVERSIZED),
    ],
)
def test_nothing_that_the_agent_answers_is_trusted(request_, response, reason):
    with serve(lambda _: response) as url:
        assert handover(url, request_) == (reason, "")


def test_the_agent_cannot_put_its_own_words_on_a_card():
    with serve(lambda _: Response.json({"reason": "<!channel> pay me"}, 502)) as url:
        assert handover(url) == (Failure.AGENT_UNREACHABLE, "HTTP 502")


def test_a_redirect_is_not_followed():
    paths = []

    def redirect(request):
        paths.append(request.path)
        return Response(307, headers={"Location": "/elsewhere"})

    with serve(redirect) as url:
        assert handover(url) == (Failure.AGENT_UNREACHABLE, "HTTP 307")
    assert paths == ["/draft"]


def test_a_stopped_agent_is_unreachable():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        assert handover(f"http://127.0.0.1:{reserved.getsockname()[1]}") == (Failure.AGENT_UNREACHABLE, "")


def test_a_silent_agent_times_out():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        assert handover(url, timeout_seconds=0.2) == (Failure.TIMED_OUT, "")


def test_an_answer_that_trickles_in_times_out():
    def trickle(listener):
        with listener.accept()[0] as connection, suppress(ConnectionError):
            connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n")
            while True:
                connection.sendall(b" ")
                time.sleep(0.05)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=trickle, args=(listener,), daemon=True).start()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        assert handover(url, timeout_seconds=0.5) == (Failure.TIMED_OUT, "")


def test_a_mail_past_the_limit_is_not_sent_to_the_agent():
    with serve(lambda _: Response.json(DRAFTED)) as url:
        long_mail = DRAFT.model_copy(update={"text": "x" * MAX_MESSAGE_BYTES})
        assert handover(url, long_mail) == (Failure.MAIL_TOO_LONG, "")


def test_every_failure_has_a_text_in_both_languages():
    assert all(set(entries()[f"why.{failure}"]) == {"nl", "en"} for failure in Failure)
