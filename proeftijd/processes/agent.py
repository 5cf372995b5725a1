"""The agent: the model key, and nothing else."""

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
    uvicorn.run(app, host=host, port=port, log_config=None, access_log=False, timeout_graceful_shutdown=20)
