from typing import Annotated

from pydantic import Field, StringConstraints, field_validator

from core.intents import DEFAULT_INTENTS, OUT_OF_SCOPE, Intent
from core.settings.company import CompanySettings
from core.settings.facts import FactSettings
from core.settings.ladder import LadderSettings
from core.settings.learning import LearningSettings
from core.settings.mailbox import GmailSettings, MailboxSettings
from core.settings.model import ModelSettings
from core.settings.monitoring import MonitoringSettings
from core.settings.privacy import PrivacySettings
from core.settings.section import Section
from core.settings.sending import SendingSettings
from core.settings.slack import SlackSettings
from core.settings.sorting import SortingSettings
from core.settings.team import HandoverSettings, OnCallSettings, Person
from core.settings.wording import WordingSettings
from core.settings.work import WorkSettings

IntentName = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]{0,39}$")]


class Settings(Section):
    """All of `proeftijd.toml`. It holds no secrets."""

    company: CompanySettings = CompanySettings()
    mailbox: MailboxSettings = MailboxSettings()
    slack: SlackSettings = SlackSettings()
    team: tuple[Person, ...] = ()
    on_call: OnCallSettings = OnCallSettings()
    handovers: HandoverSettings = HandoverSettings()
    intents: dict[IntentName, Intent] = Field(default=DEFAULT_INTENTS, min_length=1, max_length=50)
    sorting: SortingSettings = SortingSettings()
    facts: FactSettings = FactSettings()
    wording: WordingSettings = WordingSettings()
    model: ModelSettings = ModelSettings()
    ladder: LadderSettings = LadderSettings()
    sending: SendingSettings = SendingSettings()
    learning: LearningSettings = LearningSettings()
    privacy: PrivacySettings = PrivacySettings()
    monitoring: MonitoringSettings = MonitoringSettings()
    gmail: GmailSettings = GmailSettings()
    work: WorkSettings = WorkSettings()

    @property
    def admins(self) -> list[str]:
        return [person.slack_id for person in self.team if person.admin]

    @field_validator("intents")
    @classmethod
    def _out_of_scope_is_built_in(cls, intents: dict[str, Intent]) -> dict[str, Intent]:
        if OUT_OF_SCOPE in intents:
            raise ValueError(f"`{OUT_OF_SCOPE}` is always there and is never drafted; leave it out")
        return intents
