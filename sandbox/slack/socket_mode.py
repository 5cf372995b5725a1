"""Socket Mode: envelopes out, acknowledgements in."""

import json
import logging
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import ServerConnection, serve

from sandbox.server import Json

ACK_SECONDS = 3
# The SDK's client can only close between two reads, so a silent server would hold it up for seconds.
_PING_SECONDS = 0.1


@dataclass
class Envelope:
    """`ack_seconds` stays None until the app acknowledges; `answer` is what it said with that."""

    kind: str
    payload: Json
    attempt: int = 0
    id: str = field(default_factory=lambda: str(uuid.uuid4()))
    sent_at: float = field(default_factory=time.monotonic)
    ack_seconds: float | None = None
    answer: Json = field(default_factory=dict)


class Sockets:
    def __init__(self) -> None:
        self.envelopes: dict[str, Envelope] = {}
        self._connections: list[ServerConnection] = []
        self._changed = threading.Condition()

    @contextmanager
    def listening(self) -> Iterator[str]:
        # An app that is killed mid-handshake is part of the tests, and no cause for a traceback.
        quiet = logging.Logger("sandbox.slack", logging.CRITICAL)
        with serve(
            self._talk,
            "127.0.0.1",
            0,
            ping_interval=_PING_SECONDS,
            ping_timeout=None,
            close_timeout=0.1,
            logger=quiet,
        ) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            yield f"ws://127.0.0.1:{server.socket.getsockname()[1]}/link/?ticket={uuid.uuid4()}"

    def wait_connected(self, timeout: float, connections: int = 1) -> None:
        with self._changed:
            if not self._changed.wait_for(lambda: len(self._connections) >= connections, timeout):
                raise TimeoutError(f"No app connected to Slack within {timeout} s")

    def deliver(self, envelope: Envelope) -> Envelope:
        """Send to one of the connections, and wait for the acknowledgement as long as Slack does."""
        self.wait_connected(ACK_SECONDS)
        frame: Json = {"type": envelope.kind, "envelope_id": envelope.id, "payload": envelope.payload}
        frame["accepts_response_payload"] = envelope.kind != "events_api"
        if envelope.kind == "events_api":
            frame |= {
                "retry_attempt": envelope.attempt,
                "retry_reason": "timeout" if envelope.attempt else "",
            }
        with self._changed:
            self.envelopes[envelope.id] = envelope
            turn = len(self.envelopes) % max(len(self._connections), 1)
            chosen = self._connections[turn : turn + 1]
        envelope.sent_at = time.monotonic()
        _send(chosen, frame)
        with self._changed:
            if not self._changed.wait_for(lambda: envelope.ack_seconds is not None, ACK_SECONDS):
                raise TimeoutError(f"The app did not acknowledge within {ACK_SECONDS} s")
        return envelope

    def ask_to_reconnect(self) -> None:
        with self._changed:
            connections, self._connections = self._connections, []
        _send(connections, {"type": "disconnect", "reason": "refresh_requested"})
        for connection in connections:
            connection.close()

    def _talk(self, connection: ServerConnection) -> None:
        _send([connection], {"type": "hello", "num_connections": len(self._connections) + 1})
        with self._changed:
            self._connections.append(connection)
            self._changed.notify_all()
        with suppress(ConnectionClosed):
            for frame in connection:
                self._acknowledge(json.loads(frame))
        with self._changed, suppress(ValueError):
            self._connections.remove(connection)

    def _acknowledge(self, frame: Json) -> None:
        with self._changed:
            envelope = self.envelopes[frame["envelope_id"]]
            envelope.answer = frame.get("payload") or {}
            envelope.ack_seconds = time.monotonic() - envelope.sent_at
            self._changed.notify_all()


def _send(connections: list[ServerConnection], frame: Json) -> None:
    for connection in connections:
        with suppress(ConnectionClosed):
            connection.send(json.dumps(frame))
