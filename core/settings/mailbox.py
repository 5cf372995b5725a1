from pydantic import Field

from core.mail import Company
from core.settings.company import Address
from core.settings.section import Section


class MailboxSettings(Section):
    address: Address | None = None
    groups: frozenset[Address] = frozenset()
    contact_forms: frozenset[Address] = frozenset()
    label_prefix: str = Field(default="Proeftijd", min_length=1)

    def company(self, aliases: frozenset[str] = frozenset()) -> Company:
        own = aliases | {self.address} if self.address else aliases
        return Company(addresses=own, groups=self.groups, contact_forms=self.contact_forms)


class GmailSettings(Section):
    root_url: str = "https://gmail.googleapis.com/"
    poll_seconds: float = Field(default=5, gt=0)
    timeout_seconds: float = Field(default=30, gt=0, le=60)
    units_per_minute: int = Field(default=6000, ge=600)
    unit_costs: dict[str, int] = Field(default_factory=dict)  # By method, where Google has changed them.
