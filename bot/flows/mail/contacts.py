from core.mail import Mail
from core.text import domain_of
from core.values import link_domains


def contacts_in(sent: Mail) -> set[str]:
    """The addresses and domains that a person vouches for by writing to them, or linking to them."""
    recipients = sent.envelope.recipients
    return {*recipients, *map(domain_of, recipients), *link_domains(sent.new_text)}
