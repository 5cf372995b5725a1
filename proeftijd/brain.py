"""Wires what sorts, gathers and drafts: the same for the service and for the commands."""

from bot.agent_client import AgentClient
from bot.drafting import Drafter
from bot.facts import Gatherer, SourceSecrets
from bot.flows.mail.deciding import Brain
from proeftijd.folder import Mailbox
from proeftijd.secrets import Secret, Secrets
from storage.database import Database


def wire_brain(mailbox: Mailbox, database: Database, agent: AgentClient | None) -> Brain:
    settings, folder = mailbox.settings, mailbox.folder
    gatherer = Gatherer(settings, folder, database, source_secrets(mailbox.secrets))
    return Brain(settings, gatherer, Drafter(settings, folder, agent), agent)


def source_secrets(secrets: Secrets) -> SourceSecrets:
    google = None
    if secrets.find(Secret.GMAIL_READ_TOKEN):
        from proeftijd.processes.google import load_token

        google = load_token(secrets, Secret.GMAIL_READ_TOKEN).credentials()
    return SourceSecrets(
        woocommerce_key=secrets.find(Secret.WOOCOMMERCE_KEY),
        woocommerce_secret=secrets.find(Secret.WOOCOMMERCE_SECRET),
        shopify_client_id=secrets.find(Secret.SHOPIFY_CLIENT_ID),
        shopify_client_secret=secrets.find(Secret.SHOPIFY_CLIENT_SECRET),
        shopify_token=secrets.find(Secret.SHOPIFY_TOKEN),
        sql_url=secrets.find(Secret.SQL_URL),
        google=google,
    )
