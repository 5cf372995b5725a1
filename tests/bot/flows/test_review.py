"""An epoch that is too long to count under the lock."""

import pytest

from bench.records import add_draft, add_mail
from bot.flows.trust import review
from bot.flows.trust.review import SHORT_EPOCH, count_evidence, last_standing, review_ladder, standing
from core.ladder import Fate, Phase
from core.settings.root import Settings
from storage.drafts import Drafts

SETTINGS = Settings(ladder={"auto_promote": True, "suggest_days": 0})
DRAFTS = SHORT_EPOCH + 1


@pytest.fixture(autouse=True)
def earned(database):
    with database.write() as tx:
        tx.ladder.enrol("order_status").phase = Phase.SUGGEST
        mail = add_mail(tx)
        for _ in range(DRAFTS):
            add_draft(tx, mail)


def phase_after_review(database):
    with database.write() as tx:
        review_ladder(tx, SETTINGS, everything=True)
        return tx.ladder.rung("order_status").phase


def reopen_the_first_draft(database):
    with database.write() as tx:
        tx.drafts.get(1).fate = Fate.OPEN


def test_it_is_promoted_by_the_count_and_never_read_by_the_review(database, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(Drafts, "evidence")
        assert phase_after_review(database) is Phase.SUGGEST
    count_evidence(database, SETTINGS)
    assert phase_after_review(database) is Phase.SEND


def test_a_draft_can_change_during_the_count_which_then_promotes_nothing(database, monkeypatch):
    weigh = review.suggest_evidence

    def interrupted(*arguments):
        reopen_the_first_draft(database)
        return weigh(*arguments)

    monkeypatch.setattr(review, "suggest_evidence", interrupted)
    count_evidence(database, SETTINGS)
    assert phase_after_review(database) is Phase.SUGGEST


def test_an_old_count_is_shown_but_no_approval_rests_on_it(database):
    count_evidence(database, Settings(ladder={"suggest_days": 0}))
    reopen_the_first_draft(database)
    with database.read() as tx:
        rung = tx.ladder.rung("order_status")
        assert last_standing(tx, SETTINGS, rung).evidence.measured == DRAFTS
        assert standing(tx, SETTINGS, rung).evidence.measured == 0
