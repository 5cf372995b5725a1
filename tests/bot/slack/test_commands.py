import pytest

from bot.slack.commands import COMMANDS
from core.ladder import Phase
from tests.world import ADMIN, GUEST, MEMBER, ON_CALL, OTHER_BOT, OUTSIDER, words

ARGUMENTS = {
    "demote": "order_status",
    "reset": "order_status",
    "approve": "1 x",
    "try": "Waar is mijn pakket?",
}
ARGUMENTS |= dict.fromkeys(["cancel", "why", "task", "retry", "rollback"], "1")
FOR_ANYONE = {"pause", "demote", "cancel"}
FOR_ADMINS = {"resume", "approve", "retry", "rollback", "reset", "audit", "export", "erase"}


@pytest.mark.parametrize("language", ["nl", "en"])
def test_every_command_answers_every_role_twice_and_refuses_whom_it_should(make_world, language):
    world = make_world(company={"language": language})
    world.put_in(Phase.SEND)
    world.asks()
    for name in COMMANDS:
        for user in (GUEST, OUTSIDER, OTHER_BOT, MEMBER, ON_CALL, ADMIN):
            allowed = (
                name in FOR_ANYONE or user == ADMIN or (user in (MEMBER, ON_CALL) and name not in FOR_ADMINS)
            )
            for _ in range(2):
                answer = world.command(user, f"{name} {ARGUMENTS.get(name, '')}", settle=False)
                assert answer != "null"
                assert ("Dit mag alleen" not in answer and "may do this" not in answer) == allowed, (
                    name,
                    user,
                )
        world.settle()


def test_bad_arguments_get_an_answer_that_mentions_nobody(world):
    for name in COMMANDS:
        for rest in ("", "999999999999999999999", "<!channel> -1 ²", "x" * 3500):
            answer = world.acts(world.slack.command, ADMIN, f"{name} {rest}", settle=False)
            assert not world.slack.mentions(answer) & {"channel", "here"}


def test_help_names_every_command_and_a_typo_gets_a_suggestion(world):
    assert all(f"/proeftijd {name}" in world.command(MEMBER, "") for name in COMMANDS)
    assert "/proeftijd demote" in world.command(MEMBER, "demoet order_status")
    assert "order_status" in world.command(MEMBER, "demote bestelstats")


def test_why_and_task_tell_which_check_refused(world):
    world.put_in(Phase.SEND)
    mail = world.asks(authenticated=False)
    world.after(minutes=5)
    for command in (f"why {world.stored(mail).id}", f"task {world.tasks(mail, 'send')[0].id}"):
        answer = world.command(MEMBER, command)
        assert "✗ Het is niet zeker dat de mail echt van dit adres komt" in answer
        assert "Controles in orde: 11" in answer


def test_commands_take_names_and_numbers_as_slack_shows_them(world):
    mail = world.stored(world.asks())
    assert "Bestelstatus" in world.command(MEMBER, f"waarom Mail {mail.id}")
    assert "Zo werkt het" in world.command(MEMBER, f"annuleer mail {mail.id}")
    assert "advocaat" in world.command(MEMBER, "regels Juridisch")
    assert "`pauze`" in world.command(MEMBER, "hulp")


def test_a_finished_task_says_how_to_undo_it(world):
    world.put_in(Phase.SUGGEST)
    answer = world.command(MEMBER, "taak 1")
    assert "/proeftijd rollback 1" in answer
    assert ("pas klaar" in answer, "order_status" in answer) == (False, False)


@pytest.mark.parametrize("phase", [Phase.SUGGEST, Phase.SEND])
def test_the_dialog_says_so_if_a_click_stopped_the_automatic_replies(world, phase):
    world.put_in(phase)
    world.click(MEMBER, world.card(world.asks()), "wrong")
    assert ("niets meer zelf" in words(world.slack.view(MEMBER))) == (phase is Phase.SEND)


def test_the_audit_trail_holds_no_mail_text_or_address(world):
    world.put_in(Phase.SEND)
    customer = world.customer()
    world.asks(customer)
    world.after(minutes=5)
    with world.database.read() as tx:
        trail = words([entry.model_dump(mode="json", exclude={"mailbox"}) for entry in tx.audit.latest(100)])
    assert "send.completed" in trail
    shown = world.command(ADMIN, "audit")
    assert ("versturen" in shown.lower(), "label" in shown.lower()) == (True, False)
    assert not any(part in trail for part in ("@", "blijft", customer.order["tracking"]))


def test_the_audit_gives_one_line_to_a_deed_with_who_did_it_to_what(world):
    world.put_in(Phase.SEND)
    world.command(MEMBER, "pause")
    world.command(MEMBER, "demote order_status")
    world.command(ADMIN, f"oncall off <@{ON_CALL}> morgen")
    answer = world.acts(world.slack.command, ADMIN, "audit")
    rota, demotion, pause = map(words, answer["blocks"][1:4])
    assert f"<@{ON_CALL}>" in rota
    assert all(part in demotion for part in (f"<@{MEMBER}>", "Bestelstatus", "Suggest", "· klaar"))
    assert all(part in pause for part in (f"<@{MEMBER}>", "auzeren", "· klaar"))


def test_an_admin_adds_a_stop_phrase_tries_it_and_rolls_it_back(world):
    sentence = "Waar blijft mijn bestelling met de gouden kwispel?"
    assert "`order_status` · Bestelstatus" in world.command(MEMBER, "rules")
    assert "beheerder" in world.command(MEMBER, "rules add legal gouden kwispel")
    assert "rollback 1" in world.command(ADMIN, "rules add legal “gouden kwispel”")
    assert "gouden kwispel" in world.command(MEMBER, "rules legal")
    assert "een vaste regel" in world.command(MEMBER, f"try {sentence}")
    assert world.stored(world.asks(text=sentence)).handover == "legal"
    world.command(ADMIN, "rollback 1")
    assert world.stored(world.asks(text=sentence)).handover != "legal"
