"""Up and down, with fewer drafts than the defaults ask for."""

import pytest

from core.ladder import Phase
from tests.world import ADMIN, GUEST, MEMBER, ON_CALL, buttons, words

SHORT = {
    "shadow_drafts": 3,
    "shadow_ratings": 2,
    "suggest_drafts": 2,
    "suggest_days": 0.01,
    "max_bad_share": 0.8,
}


@pytest.fixture
def world(make_world):
    return make_world(ladder=SHORT)


def send_drafts(world, count):
    mails = []
    for _ in range(count):
        mails.append(world.asks())
        world.gmail.send_draft(world.gmail.drafts(mails[-1].thread_id)[0])
        world.after(minutes=20)
    return mails


def automatic_reply(world):
    mail = world.asks()
    world.after(minutes=5)
    return world.card(mail)


def last_change(world):
    with world.database.read() as tx:
        return tx.ladder.latest_phase_change("order_status").id


def test_shadow_ends_by_itself_once_the_gateway_is_connected(world):
    cards = [world.card(world.asks()) for _ in range(3)]
    world.click(MEMBER, cards[0], "right")
    world.clock.skip(minutes=5)
    world.acts(world.slack.react, ON_CALL, cards[1], "+1::skin-tone-3", settle=False)
    world.settle(gateway=False)
    assert world.phase() is Phase.SHADOW
    world.gateway.report_in()
    world.run("evidence", "post")
    assert world.phase() is Phase.SUGGEST
    assert world.posted("Bestelstatus gaat naar Suggest")


def test_a_person_has_one_rating_and_can_take_it_back(world):
    mail = world.asks()
    card, slack = world.card(mail), world.slack

    def rating():
        return world.draft(mail).rated, world.draft(mail).flagged

    down = world.acts(slack.react, MEMBER, card, "-1")
    assert rating() == (True, True)
    world.acts(slack.react, MEMBER, card, "+1")
    assert rating() == (True, False)
    world.acts(slack.unreact, MEMBER, card, "+1")
    assert rating() == (True, True)
    world.acts(slack.unreact, MEMBER, card, "-1")
    world.acts(slack.redeliver, down)
    world.acts(slack.react, MEMBER, card, "tada")
    world.acts(slack.react, GUEST, card, "+1")
    assert rating() == (False, False)


def test_send_needs_an_admin_who_sees_the_evidence(world):
    world.put_in(Phase.SUGGEST)
    send_drafts(world, 3)
    [proposal] = world.posted("Bestelstatus naar Send")
    assert "Gemeten concepten" in words(proposal)
    assert "beheerder" in world.click(ON_CALL, proposal, "approve")
    assert world.phase() is Phase.SUGGEST
    world.click(ADMIN, proposal, "approve")
    assert world.phase() is Phase.SEND


def test_auto_promote_needs_no_approval(make_world):
    world = make_world(ladder=SHORT | {"auto_promote": True})
    world.put_in(Phase.SUGGEST)
    send_drafts(world, 2)
    assert world.phase() is Phase.SEND


def test_a_proposal_lapses_when_the_evidence_turns(world):
    world.put_in(Phase.SUGGEST)
    mails = send_drafts(world, 2)
    [proposal] = world.posted("Bestelstatus naar Send")
    world.click(MEMBER, world.card(mails[0]), "wrong", settle=False)
    assert "bewijs is veranderd" in world.click(ADMIN, proposal, "approve")
    assert world.phase() is Phase.SUGGEST
    assert "approve" not in buttons(world.posted("Bestelstatus naar Send")[0])


def test_a_declined_proposal_does_not_nag(world):
    world.put_in(Phase.SUGGEST)
    send_drafts(world, 2)
    world.click(ADMIN, world.posted("Bestelstatus naar Send")[0], "cancel")
    send_drafts(world, 1)
    assert len(world.posted("Bestelstatus naar Send")) == 1


@pytest.mark.parametrize("user", [MEMBER, GUEST])
def test_one_click_by_anyone_demotes_pages_and_restarts_the_evidence(world, user):
    world.put_in(Phase.SEND)
    automatic_reply(world)
    card = automatic_reply(world)
    world.click(user, card, "wrong", settle=False)
    assert world.phase() is Phase.SUGGEST
    world.click(user, card, "wrong")
    world.click(ON_CALL, card, "wrong")
    [page], [direct] = world.posted("is terug in Suggest"), world.slack.messages(ON_CALL)
    assert ON_CALL in world.slack.mentions(page)
    assert "laatste 7 dagen: 1" in words(direct)
    send_drafts(world, 1)
    assert (world.phase(), world.posted("Bestelstatus naar Send")) == (Phase.SUGGEST, [])


def test_a_thumbs_down_on_an_automatic_reply_demotes_too(world):
    world.put_in(Phase.SEND)
    world.acts(world.slack.react, MEMBER, automatic_reply(world), "-1")
    assert world.phase() is Phase.SUGGEST


def test_two_bad_spot_checks_demote(make_world):
    world = make_world(ladder={"hold_back_one_in": 2})
    world.put_in(Phase.SEND)
    for expected in (Phase.SEND, Phase.SUGGEST):
        world.asks()
        world.gmail.send_draft(world.gmail.drafts(world.asks().thread_id)[0], "Helaas is uw pakket kwijt.")
        world.settle()
        assert world.phase() is expected
    assert "steekproeven" in words(world.slack.messages(ON_CALL))


def test_an_admin_can_roll_back_a_persons_demotion_once(world):
    world.put_in(Phase.SEND)
    card = automatic_reply(world)
    world.click(MEMBER, card, "wrong")
    [page] = world.slack.messages(ON_CALL)
    assert "beheerder" in world.click(ON_CALL, page, "rollback")
    world.click(ADMIN, page, "rollback")
    assert "al teruggedraaid" in world.click(ADMIN, page, "rollback")
    world.click(MEMBER, card, "wrong")
    assert world.phase() is Phase.SEND


def test_rollback_does_not_restore_send_after_a_bad_draft(world):
    world.put_in(Phase.SEND)
    world.command(MEMBER, "demote bestelstatus")
    world.click(MEMBER, world.card(world.asks()), "wrong")
    assert "bleek er een concept fout" in world.command(ADMIN, f"rollback {last_change(world)}")
    assert world.phase() is Phase.SUGGEST


def test_a_new_template_takes_send_away_and_no_rollback_gives_it_back(world):
    world.put_in(Phase.SEND)
    world.asks()
    world.configure(wording={"formal": False})
    (world.folder / "templates").mkdir()
    (world.folder / "templates" / "order_status.nl.jinja").write_text("Je bestelling is onderweg.")
    world.restart()
    world.after(minutes=6)
    assert (world.phase(), world.sent()) == (Phase.SUGGEST, [])
    assert "die een mens zette" in world.command(ADMIN, f"rollback {last_change(world)}")


def test_no_chain_of_rollbacks_forces_send(world):
    world.put_in(Phase.SUGGEST)
    world.put_in(Phase.SEND)
    promotion = last_change(world)
    world.command(ADMIN, f"rollback {promotion}")
    assert world.phase() is Phase.SUGGEST
    for change in range(1, last_change(world) + 2):
        world.command(ADMIN, f"rollback {change}")
        assert world.phase() is not Phase.SEND


def test_demoting_twice_goes_one_step_unless_shadow_is_named(world):
    world.put_in(Phase.SEND)
    world.command(ON_CALL, "demote order_status")
    assert "staat al in Suggest" in world.command(ON_CALL, "demote Order status")
    world.asks(settle=False)
    world.settle(gateway=False)
    world.command(ON_CALL, "demote order_status shadow")
    assert (world.phase(), world.gmail.drafts()) == (Phase.SHADOW, [])


def test_rolling_back_a_draft_deletes_it_unless_it_was_edited(world):
    world.put_in(Phase.SUGGEST)
    untouched, edited = world.asks(), world.asks()
    world.gmail.edit_draft(world.gmail.drafts(edited.thread_id)[0], "Van mij")
    with world.database.read() as tx:
        changes = [
            tx.ladder.change_by(world.tasks(mail, "place_draft")[0].id).id for mail in (untouched, edited)
        ]
    for change in changes[::-1]:  # The watcher has not seen the edit yet, but the gateway does.
        world.command(ADMIN, f"rollback {change}")
    assert [draft.text for draft in world.gmail.drafts()] == ["Van mij"]
