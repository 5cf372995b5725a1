import pytest
from sqlalchemy import text

from bot.facts import SourceSecrets

ASK = ("invoice_question", "Wat staat er nog open?")
SELECT = "SELECT nr AS invoice, email, amount, due, status FROM sales"


@pytest.fixture
def connect(desk, database, database_url):
    with database.unlocked() as session:
        for statement in (
            "CREATE TABLE sales (nr int, email text, amount numeric(19, 4), due date, status text)",
            "INSERT INTO sales VALUES (7, 'anna@example.org', 12.5, '2027-03-10', 'open')",
            "INSERT INTO sales VALUES (8, 'johanna@example.org', 99, NULL, 'open')",
        ):
            session.connection().execute(text(statement))

    def connect(query, url=database_url):
        desk.configure(SourceSecrets(sql_url=url), facts={"invoices": {"source": "sql", "query": query}})

    return connect


def test_a_query_gives_only_the_senders_rows_however_loose_it_is(desk, connect):
    connect(f"{SELECT} WHERE email LIKE '%' || :email")

    assert desk.gather(*ASK).statements == (
        "Factuur 7; status: staat open; bedrag: € 12,50; vervaldatum: 10 maart 2027",
    )
    assert desk.handover(*ASK, "o'neill@example.org").reason == "no_record"


def test_a_query_cannot_write(desk, connect):
    connect("DELETE FROM sales WHERE email = :email RETURNING nr AS invoice, email, amount, status")
    assert "readonly" in desk.handover(*ASK).detail.replace("-", "")

    connect(f"{SELECT} WHERE email = :email")
    assert desk.gather(*ASK).invoices


def test_a_mistake_in_the_query_is_named(desk, connect):
    connect(f"{SELECT} WHERE mial = :email")
    assert "mial" in desk.handover(*ASK).detail


@pytest.mark.parametrize(
    "url", ["geheim", "oracle://u:geheim@127.0.0.1/d", "sqlite:///{folder}/gone.sqlite3"]
)
def test_a_wrong_url_shows_no_password_and_makes_no_file(desk, url):
    source = {"source": "sql", "query": f"{SELECT} WHERE email = :email"}
    desk.configure(SourceSecrets(sql_url=url.format(folder=desk.folder)), facts={"invoices": source})

    handover = desk.handover(*ASK)
    assert (handover.reason, "geheim" in handover.detail) == ("lookup_failed", False)
    assert not list(desk.folder.iterdir())
