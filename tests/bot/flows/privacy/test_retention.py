import pytest

from bot.flows.trust import teaching
from core.ladder import Phase
from storage.tables import Lesson, LessonKind
from tests.stored import all_rows
from tests.world import ADMIN, MEMBER, words


def age(world, days):
    world.after(days=days)
    world.run("evidence", "retention")
    world.settle()


def test_old_mail_loses_text_and_address_keeps_its_figures_and_still_shows(world):
    world.put_in(Phase.SUGGEST)
    anna, regular = world.customer(), world.customer()
    old, ignored = world.asks(anna), world.asks(anna)
    world.gmail.send_draft(world.gmail.drafts(old.thread_id)[0], "Het pakket ligt bij de buren.")
    world.gmail.reply(world.asks(regular), "Morgen!")
    age(world, 89)
    young = world.asks(regular)
    before = all_rows(world.database)
    assert anna.email in str(before["contact"])
    assert world.gmail.drafts(ignored.thread_id)

    age(world, 2)

    after = all_rows(world.database)
    for trace in (anna.email, anna.name, anna.order["order"], "bij de buren"):
        assert trace not in f"{after} {words(world.channel())}"
    assert regular.email in str(after["contact"])
    assert regular.email in words(world.card(young))
    assert not world.gmail.drafts(ignored.thread_id)
    for table, figure in (("mail", "intent"), ("draft", "distance"), ("draft", "fate"), ("draft", "bad_at")):
        assert [getattr(row, figure) for row in after[table]] == [
            getattr(row, figure) for row in before[table]
        ]
    for mail in (old, ignored):
        assert "Mail " in world.command(MEMBER, f"why {world.stored(mail).id}")
        assert "Taak " in world.command(MEMBER, f"task {world.tasks(mail, 'place_draft')[0].id}")


def test_a_draft_that_is_still_being_measured_keeps_its_text(make_world):
    world = make_world(privacy={"keep_text_days": 1})
    world.put_in(Phase.SUGGEST)
    mail = world.asks()
    age(world, 2)
    world.gmail.send_draft(world.gmail.drafts()[0])
    world.settle()
    assert world.draft(mail).distance == 0
    age(world, 0)
    assert all_rows(world.database)["mail_text"][0].mail_id != world.stored(mail).id


def test_feedback_on_a_mail_without_text_goes_too(world):
    mail = world.asks()
    age(world, 91)
    draft = world.draft(mail)
    with world.database.write() as tx:
        tx.drafts.text(draft.id).feedback = "Anna woont daar niet meer"
    world.run("retention")
    assert "Anna woont" not in str(all_rows(world.database))


@pytest.mark.parametrize("keep_corrections", [False, True])
def test_only_lessons_that_an_admin_approved_outlive_their_mail(make_world, keep_corrections):
    world = make_world(privacy={"keep_corrections": keep_corrections})
    mail_id = world.stored(world.asks()).id
    with world.database.write() as tx:

        def lesson(kind, text, mail_id=mail_id):
            return Lesson(kind=kind, target="order_status", text=text, mail_id=mail_id)

        teaching.teach(tx, lesson(LessonKind.CORRECTION, "verbeterd"), MEMBER)
        teaching.teach(tx, lesson(LessonKind.EXAMPLE, "goedgekeurd"), ADMIN)
        teaching.propose(tx, lesson(LessonKind.STYLE, "zonder mail", None))
        proposal = teaching.propose(tx, lesson(LessonKind.EXAMPLE, "voorgesteld")).id
    age(world, 91)
    kept = {row.text for row in all_rows(world.database)["lesson"]} - {""}
    assert kept == {"goedgekeurd", *["verbeterd"] * keep_corrections}
    assert not world.posted("voorgesteld")
    assert "kan niet opnieuw" in world.command(ADMIN, f"retry {proposal}")


def test_a_card_that_slack_has_dropped_is_not_posted_again_to_take_its_text_off(world):
    mail = world.asks()
    world.gmail.reply(mail, "Morgen!")
    world.settle()
    world.slack.delete(world.card(mail))
    age(world, 91)
    assert world.cards(mail) == []
