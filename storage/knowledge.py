"""The company's knowledge, in the database's full-text search."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from math import log

from sqlalchemy import Date, bindparam, delete, func, insert, text
from sqlmodel import Session, col, select

from storage.database import Database
from storage.tables import KnowledgeDocument, KnowledgePassage, Mailbox

_MATCHES = {
    "sqlite": "FROM knowledge_index WHERE knowledge_index MATCH :term{number}",
    "postgresql": "FROM knowledge_index WHERE terms @@ CAST(:term{number} AS tsquery)",
}


class Knowledge:
    """Each method is a transaction of its own, so call none inside `Database.write`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._mailbox = database.mailbox

    def remove(self, source: str) -> None:
        with self._writing() as session:
            self._delete(session, source)

    def documents(self) -> list[KnowledgeDocument]:
        with Session(self._database.engine) as session:
            return list(session.exec(select(KnowledgeDocument).filter_by(mailbox=self._mailbox)))

    def store(self, document: KnowledgeDocument, passages: Sequence[dict[str, object]]) -> None:
        """Replace a document's passages, unless it is a note that was changed or removed meanwhile."""
        own = {"mailbox": self._mailbox, "source": document.source}
        with self._writing() as session:
            note = session.exec(select(KnowledgeDocument.note).filter_by(**own)).first()
            if (note or "") != document.note:
                return
            self._delete(session, document.source)
            document.mailbox, document.passages = self._mailbox, len(passages)
            session.add(document)
            if passages:
                session.connection().execute(insert(KnowledgePassage), [each | own for each in passages])

    def search(self, terms: Sequence[str], today: date, limit: int) -> list[KnowledgePassage]:
        """Those that still hold and have any of the terms; the more and the rarer, the earlier.

        Each database has a ranking of its own, so neither is used.
        """
        if not terms:
            return []
        matches = [_MATCHES[self._database.engine.dialect.name].format(number=n) for n in range(len(terms))]
        values = {f"term{number}": term for number, term in enumerate(terms)}
        with Session(self._database.engine) as session:
            counting = ", ".join(f"(SELECT count(*) {match})" for match in matches)
            counts = session.connection().execute(text(f"SELECT {counting}"), values).one()
            total = session.exec(select(func.coalesce(func.sum(col(KnowledgeDocument.passages)), 0))).one()
            hits = " UNION ALL ".join(
                f"SELECT rowid, {round(1000 * log(1 + total / (1 + count)))} AS weight {match}"
                for match, count in zip(matches, counts, strict=True)
            )
            ranking = text(f"""
                SELECT passage.* FROM (
                    SELECT id, score
                    FROM (SELECT rowid, sum(weight) AS score FROM ({hits}) AS hits GROUP BY rowid) AS scored
                    CROSS JOIN knowledge_passage
                    WHERE id = scored.rowid AND mailbox = :mailbox AND (until IS NULL OR until >= :today)
                    ORDER BY score DESC, id LIMIT :limit
                ) AS best JOIN knowledge_passage AS passage USING (id)
                ORDER BY score DESC, id
            """).bindparams(bindparam("today", today, Date), mailbox=self._mailbox, limit=limit, **values)
            return list(session.scalars(select(KnowledgePassage).from_statement(ranking)))

    @contextmanager
    def _writing(self) -> Iterator[Session]:
        with self._database.unlocked() as session:
            # Two bots may notice the same new file at once.
            session.get_one(Mailbox, self._mailbox, with_for_update=True)
            yield session

    def _delete(self, session: Session, source: str) -> None:
        for table in (KnowledgePassage, KnowledgeDocument):
            session.connection().execute(delete(table).filter_by(mailbox=self._mailbox, source=source))
