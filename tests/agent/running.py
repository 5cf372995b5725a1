"""The real agent on a loopback port, and what the bot might ask it."""

import socket
import threading
from contextlib import contextmanager

import uvicorn

from agent.service import create_app
from core.contract import ClassifyRequest, DraftRequest, IntentBrief
from core.intents import DEFAULT_INTENTS
from core.settings.model import ModelSettings

TOKEN = "token-of-the-bot"
MAIL = "Waar blijft mijn bestelling? Groet, Geertruida"
FACT = "Bestelling 1042 is onderweg."
CLASSIFY = ClassifyRequest(
    subject="Vraag",
    text=MAIL,
    intents=tuple(IntentBrief(name=name, description=it.description) for name, it in DEFAULT_INTENTS.items()),
)
DRAFT = DraftRequest(
    intent="Asks where an order is.", subject="Vraag", text=MAIL, language="nl", formal=True, facts=(FACT,)
)


@contextmanager
def running_agent(model, *, api_key=None, **settings):
    app = create_app(
        ModelSettings(base_url=model.url, **settings), api_key=api_key or model.api_key, token=TOKEN
    )
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()
