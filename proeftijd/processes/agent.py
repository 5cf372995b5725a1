"""The agent: the model key, and nothing else."""

import socket
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn

from agent.service import create_app
from proeftijd.folder import load_settings
from proeftijd.secrets import Secret, Secrets


def serve(folder: Path, host: str, port: int | None) -> None:
    settings, secrets = load_settings(folder).model, Secrets(folder)
    app = create_app(
        settings, api_key=secrets.get(Secret.OPENAI_API_KEY), token=secrets.get(Secret.AGENT_TOKEN)
    )
    port = port or urlsplit(settings.agent_url).port or 80
    _require_free(host, port)
    uvicorn.run(app, host=host, port=port, log_config=None, access_log=False, timeout_graceful_shutdown=20)


def _require_free(host: str, port: int) -> None:
    """Uvicorn would only log it, and our logs leave out what libraries fill in."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise OSError(f"the agent cannot listen: {error.strerror}; see --host and model.agent_url") from None
