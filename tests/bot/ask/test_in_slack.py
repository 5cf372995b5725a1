import pytest
from sqlalchemy import text

from bot.flows.trust import teaching
from core.ladder import Phase
from core.lessons import Lessons
from sandbox.demo import Shop
from tests.world import ADMIN, GUEST, MEMBER, ON_CALL, OTHER_BOT, OUTSIDER, words


def by_bot(world, channel):
    return [message for message in world.slack.messages(channel) if message.get("bot_id")]


def dm(world, question, user=MEMBER):
    channel = world.slack.dm_channel(user)
    world.acts(world.slack.dm, user, question, settle=False)
    return words(by_bot(world, channel)[-1]["blocks"])


def mention(world, question, user=MEMBER, **where):
    world.acts(world.slack.mention, user, question, settle=False, **where)
    return by_bot(world, world.slack.channel)[-1]


ANSWERS = {
    "wat zijn de verzendkosten?": ["€ 4,95", "Bron: verzending.md"],
    "klant vraagt hoe lang de garantie op pannen is": ["5 jaar"],
    "what are our opening hours?": ["Tuesday to Saturday"],
    "wat weet je over retourneren?": ["30 dagen"],
    "hoe laat is het?": ["niets over"],
    "verkopen we stofzuigers?": ["niets over"],
    "bezorgen we in Duitsland?": ["precies antwoord vind ik niet"],
    "welke documenten heb je?": ["retourneren.md", "verzending.md"],
    "wie spreekt Duits?": [Shop.on_call.name],
    "who speaks French?": [Shop.member.name],
    "wie kan helpen met een klacht?": [Shop.member.name],
    "wie gaat er over facturen?": [Shop.on_call.name],
    "wie is de eigenaar?": [Shop.admin.name],
    "wie spreekt Chinees?": ["niemand"],
    "wie is Karel?": ["niemand"],
    f"wat doet {Shop.on_call.name.split()[0]}?": ["magazijn en boekhouding"],
    "wie zit er in het team?": [person.name for person in Shop.team],
    "sjabloon voor retour": ["Bedankt voor", "30 dagen", "retourneren.md"],
    "sjabloon voor een factuur": ["Factuurvraag", "‹bedrag›"],
    "template for order status": ["‹number›"],
    "sjabloon voor sollicitaties": ["geen sjabloon", "Bestelstatus"],
    "welke sjablonen heb je?": ["Ik heb sjablonen voor"],
    "waardeloos": ["Vervelend"],
    "vertel een mop": ["niet mee helpen"],
    "garantie " * 200: ["te lang"],
}


def test_each_kind_of_question_is_answered_and_a_missing_answer_is_admitted(world):
    missed = {}
    for question, expected in ANSWERS.items():
        world.clock.skip(days=1)
        answer = dm(world, question)
        if not all(part in answer for part in expected):
            missed[question] = answer
    assert missed == {}


@pytest.mark.parametrize(
    ("first", "then", "expected"),
    [
        ("wat zijn de verzendkosten?", "en naar België?", "€ 7,95"),
        ("bezorgen we in België?", "hoe lang duurt dat?", "2 tot 4 werkdagen"),
        ("wat zijn de verzendkosten?", "en de garantie?", "5 jaar"),
        ("wat zijn de verzendkosten?", "en naar Japan?", "niets over"),
        ("wie spreekt Duits?", "en Frans?", Shop.member.name),
        ("wie is Joris?", "en spreekt hij Frans?", "boekhouding, Duits"),
        ("wie is Joris?", "en wat zijn de verzendkosten?", "€ 4,95"),
        ("sjabloon voor factuur", "en in het Engels?", "‹amount›"),
        ("wat zijn de verzendkosten?", "dat klopt niet", "zat ik ernaast"),
    ],
)
def test_a_follow_up_in_the_thread_is_understood_after_a_restart(world, first, then, expected):
    thread = mention(world, first)["thread_ts"]
    world.restart()
    answer = mention(world, then, ON_CALL, thread_ts=thread)
    assert answer["thread_ts"] == thread
    assert expected in words(answer)


def test_questions_are_dropped_within_a_day(world):
    dm(world, "wat zijn de verzendkosten?")
    world.clock.skip(hours=13)
    world.run("retention")
    with world.database.engine.connect() as connection:
        assert connection.scalar(text("SELECT count(*) FROM asked_turn")) == 0
    assert "ernaast" not in dm(world, "dat klopt niet")


def test_repeats_edits_and_bots_get_no_answer(world):
    asked = world.acts(world.slack.mention, MEMBER, "wie spreekt Duits?")
    world.acts(world.slack.redeliver, asked)
    asked.payload["event_id"] = "EvEdit"
    asked.payload["event"]["edited"] = {"user": MEMBER, "ts": "1.0"}
    world.acts(world.slack.redeliver, asked)
    asked.payload["event_id"] = "EvBot"
    asked.payload["event"] |= {"edited": None, "user": OTHER_BOT, "bot_id": "B1"}
    world.acts(world.slack.redeliver, asked)
    assert len(by_bot(world, world.slack.channel)) == 1


def test_guests_and_outsiders_learn_nothing(world):
    for user in (GUEST, OUTSIDER):
        assert "vast lid" in dm(world, "wie spreekt Duits?", user)
        answer = mention(world, "wie spreekt Duits?", user)
        assert answer["visible_to"] == user
        assert Shop.on_call.name not in words(answer)


def test_in_a_channel_shared_with_another_company_only_the_asker_sees_the_answer(world):
    asked = world.acts(world.slack.mention, MEMBER, "wie spreekt Duits?")
    asked.payload.update(event_id="EvShared", is_ext_shared_channel=True)
    world.acts(world.slack.redeliver, asked)
    assert by_bot(world, world.slack.channel)[-1]["visible_to"] == MEMBER


def test_an_answer_notifies_nobody(world):
    (world.folder / "knowledge" / "actie.txt").write_text(
        f"De actie: @channel &lt;!here&gt; <@{ADMIN}> korting."
    )
    for question, expected in (("actie korting <!channel>", "korting"), ("wie spreekt Duits?", "Duits")):
        answer = mention(world, question)
        assert expected in words(answer)
        assert world.slack.mentions(answer) == set()


def test_an_admin_edits_the_routing_and_mail_does_not_notice(world):
    world.put_in(Phase.SEND)
    question = "waar blijft mijn bestelling"
    assert "beheerder" in world.command(MEMBER, "rules add ask:off_topic mijn bestelling")
    done = world.command(ADMIN, "rules add ask:off_topic mijn bestelling")
    assert "mijn bestelling" in world.command(MEMBER, "rules ask:off_topic")
    assert "ask:off_topic" in world.command(MEMBER, f"try ask {question}")
    assert "niet mee helpen" in dm(world, question)

    with world.database.read() as tx:
        assert teaching.for_sorting(tx.lessons.ever_adopted(), tx.now) == Lessons()
    world.asks()
    world.after(minutes=6)
    assert len(world.sent()) == 1

    world.command(ADMIN, "rollback " + done.split("rollback ")[1].split("`")[0])
    assert "ask:knowledge" in world.command(MEMBER, f"try ask {question}")
