import pytest

from core.mail import Company, Machine
from gmail.reading import bounced_task, read_mail
from tests.gmail.reading.mails import COMPANY, message, read

REFUSAL = "Your message could not be delivered.\n550 5.1.1 User unknown"
LIST = {"Precedence": "list", "List-ID": "<support.winkel.nl>", "X-Google-Group-Id": "1"}
BOUNCE = b"""From: Postbode <post@server.nl>
Subject: Bericht
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b

Het adres bestaat niet.
--b
Content-Type: message/delivery-status

Final-Recipient: rfc822; jan@klant.nl
--b
Content-Type: %s

From: info@winkel.nl
X-Proeftijd-Task: T-12

--b--
"""


@pytest.mark.parametrize(
    ("kind", "text", "parts"),
    [
        (Machine.BOUNCE, "Helaas.", {"sender": "MAILER-DAEMON@server.nl"}),
        (Machine.BOUNCE, "Helaas.", {"headers": {"X-Failed-Recipients": "jan@klant.nl"}}),
        (
            Machine.BOUNCE,
            "Helaas.",
            {"sender": "postmaster@server.nl", "subject": "Onbestelbaar: Bestelling"},
        ),
        (Machine.BOUNCE, REFUSAL, {"sender": "beheer@server.nl", "subject": "Returned mail: see transcript"}),
        (Machine.BOUNCE, REFUSAL, {"headers": {"Return-Path": "<>"}}),
        (Machine.REPORT, "", {"subject": "Report domain: winkel.nl Submitter: server.nl"}),
        (Machine.REPORT, "Uw bericht\nAan: Jan\nis gelezen.", {"subject": "Gelezen: Bestelling"}),
        (Machine.AUTO_REPLY, "Tot later.", {"headers": {"Auto-Submitted": "auto-replied (vacation)"}}),
        (
            Machine.REPORT,
            "Je bericht\n\nAan: Jan\nOnderwerp: Doos\nVerzonden: 4 mei 2027 09:14\n\nis gelezen op 4 mei.",
            {"subject": "Gelezen: Doos"},
        ),
        (
            Machine.BOUNCE,
            "Uw bericht aan jan@a.nl is geweigerd door het spamfilter.",
            {"subject": "Geweigerd"},
        ),
        (
            Machine.LIST,
            "Nieuw: tenten.\n\nU ontvangt deze mail omdat u klant bent. Afmelden kan hier.",
            {"subject": "Tenten"},
        ),
        (Machine.AUTO_REPLY, "Tot later.", {"headers": {"X-Autoreply": "yes"}}),
        (Machine.AUTO_REPLY, "Tot later.", {"subject": "Automatisch antwoord: Bestelling"}),
        (Machine.AUTO_REPLY, "À bientôt.", {"subject": "Réponse automatique : Commande"}),
        (
            Machine.AUTO_REPLY,
            "Tot later.",
            {"subject": "Afwezig: Bestelling", "headers": {"In-Reply-To": "<1@a>"}},
        ),
        (Machine.AUTO_REPLY, "Ik ben afwezig tot 12 mei.", {"subject": "Afwezig"}),
        (Machine.LIST, "Aanbieding!", {"headers": {"List-Unsubscribe": "<mailto:weg@nieuws.nl>"}}),
        (Machine.LIST, "Wie weet dit?", {"headers": LIST | {"List-ID": "<fietsers.googlegroups.com>"}}),
        (Machine.NO_REPLY, "This inbox is no longer monitored. Contact sales@firm.example.", {}),
        (Machine.NO_REPLY, "Er is € 12 bijgeschreven. U kunt deze e-mail niet beantwoorden.", {}),
        (Machine.NO_REPLY, "Uw code is 12.", {"sender": "no-reply@bank.nl"}),
        (
            Machine.NO_REPLY,
            "Uw code.",
            {"sender": "noreply@bank.nl", "headers": {"Reply-To": "help@desk.nl"}},
        ),
        (Machine.NO_REPLY, "Back-up klaar.", {"headers": {"Auto-Submitted": "auto-generated"}}),
    ],
)
def test_machines_are_known_by_their_kind(kind, text, parts):
    assert read(text, **parts).machine is kind


@pytest.mark.parametrize(
    "text",
    [
        "Beste afzender,\n\nIk ben afwezig tot 12 mei en heb beperkt toegang tot mijn e-mail.\n\nGroet,\nJan",
        "Bedankt voor uw bericht. Van 3 t/m 17 mei ben ik met vakantie. Voor dringende zaken kunt u contact "
        "opnemen met Piet via 020-1234567.",
        "Momenteel ben ik met zwangerschapsverlof. Uw mail wordt niet gelezen of doorgestuurd.",
        "Vandaag ben ik niet aanwezig. Maandag ben ik weer op kantoor en zal ik uw mail beantwoorden.",
        "Bedankt voor je mail! Ik ben op vakantie en op 12 mei weer terug. Dringend? Neem dan contact op met "
        "mijn collega Piet.",
        "Wegens vakantie zijn wij gesloten tot 12 mei. Daarna beantwoorden wij uw bericht zo snel mogelijk.",
        "Ik ben niet meer werkzaam bij De Bakker. U kunt contact opnemen met mijn collega Piet.",
        "Ik ben van 1 t/m 14 januari afwezig. Na mijn terugkomst neem ik contact met u op.",
        "Op vrijdag werk ik niet. Maandag lees ik uw mail weer.",
        "Dit is een automatisch antwoord. Wij reageren binnen twee werkdagen.",
        "I am out of the office until 12 May with limited access to email. I will reply when I return.",
        "Op woensdag werk ik niet. Donderdag lees ik uw mail weer.\n\nA. de Boer",
        "Ik ben op zakenreis en heb nauwelijks toegang tot mijn mail.",
        "In de bouwvak is de werkplaats dicht. Daarna pakken we uw bericht op.",
        "Uw nota staat in Mijn Energie. Deze e-mail werd automatisch verzonden.",
        "Wij hebben uw melding ontvangen. Uw ticketnummer is 88123. U krijgt binnen een dag antwoord.",
        "Please confirm that you are human: https://filter.example/x",
        "Ich bin bis zum 12. Mai nicht im Büro. Ihre E-Mail wird nicht weitergeleitet.",
    ],
)
def test_an_away_note_needs_no_headers(text):
    assert read(text).machine is Machine.AUTO_REPLY


@pytest.mark.parametrize(
    ("subject", "text"),
    [
        ("Vakantie", "ik ben op vakantie, kan het pakket later komen?"),
        ("Afwezig", "Ik ben afwezig tot 12 mei. Graag daarna pas bezorgen."),
        ("Re: Afspraak", "Ik ben afwezig van 3 tot 10 mei."),
        ("Re: Afspraak", "Bedankt voor uw e-mail. Ik ben afwezig tot en met 12 mei."),
        (
            "Re: Afspraak",
            "Dinsdag ben ik niet op kantoor. Woensdag ben ik weer aanwezig, dan kan het om 10 uur.",
        ),
        ("Re: Levering", "Ik ben op vakantie en lees mijn mail niet. Zet de doos in de schuur."),
        ("Re: Levering", "Bedankt voor uw bericht. Ik ben op vakantie tot 12 mei, dus liever de week erna."),
        ("Re: Order", "I'm on holiday with limited access to email, so please hold my parcel."),
        ("Re: Inloggen", "Ik ben op vakantie en heb geen toegang tot mijn account."),
        ("Vakantie", "Ik ben op vakantie van 3 tot 10 mei, graag daarna pas."),
        ("Re: Vraag", "Sorry, ik was op vakantie en heb uw mail niet gelezen."),
        ("Re: Order", "I was out of the office and could not reply to your email earlier."),
        ("Afwezig op 3 mei", "Ik ben op 3 mei vanaf 12 uur afwezig."),
        ("Out of office", "I am out of the office from Monday, move our call to Friday."),
        ("Automatisch antwoord", "Ik krijg steeds geen echte reactie."),
        ("Auto: onderhoud", "De beurt staat voor dinsdag."),
        ("Afwezig: les van dinsdag", "Mijn zoon komt niet."),
        ("Re: Automatisch antwoord: Vraag", "Ik wacht al een week."),
        ("Vraag", "Ik kreeg alleen dit. Dit is een automatisch bericht. Meer niet."),
        ("Re: Ticket 88123", "Wij hebben uw bericht ontvangen. De monteur komt dinsdag om 9 uur."),
        ("Re: Ticket 88123", "Uw e-mail heb ik ontvangen. Reageer voor vrijdag."),
        ("Re: Ticket 88123", "Uw bericht is ontvangen. Graag vandaag een reactie."),
        ("Re: Ticket 88123", "Wij hebben uw e-mail niet ontvangen."),
        ("Re: Case 88123", "We received your email last week. Still no response."),
        ("Order 10482", "Please do not reply to this email, call me. Two plates arrived broken."),
        ("Re: Offerte", "Wij hebben uw bericht ontvangen en reageren volgende week."),
        ("Tenten", "Is deze er nog?\n\nU ontvangt deze mail omdat u klant bent. Afmelden kan hier."),
        ("Geblokkeerd", "Mijn bericht is geweigerd door het spamfilter, vandaar dit adres."),
        ("Re: Order", "I'm travelling with limited access to email. Leave the box in the shed."),
        ("Adres", "Dit mailadres is niet meer in gebruik, stuur alles naar jan@thuis.nl."),
        ("Order", "It said do not reply to this email, but my parcel never came."),
        ("Gelezen: de voorwaarden", "Ze zijn in orde."),
        ("Onbestelbaar: 10482", "De doos ging terug naar het depot."),
        ("Delivery failed", "The courier never rang."),
        ("Mail delivery failed", f"Ik krijg steeds dit:\n{REFUSAL}"),
        ("Fwd: Undelivered Mail Returned to Sender", REFUSAL),
        ("Re: Vraag", "Dat is jammer.\n\n> Ik ben afwezig en heb beperkt toegang tot mijn e-mail."),
    ],
)
def test_people_who_sound_like_machines_are_people(subject, text):
    assert read(text, subject=subject).machine is None


def test_a_bounce_that_a_customer_attaches_is_not_a_bounce():
    mail = message("Dit kwam terug.", subject="Vraag")
    mail.make_mixed()
    raw = mail.as_bytes()
    end = f"--{mail.get_boundary()}--".encode()
    attached = end[:-2] + b"\nContent-Type: message/rfc822\n\n" + BOUNCE % b"message/rfc822" + end
    found = read_mail(raw.replace(end, attached), COMPANY)
    assert (found.machine, found.has_attachment) == (None, True)


@pytest.mark.parametrize("company", [COMPANY, Company(addresses=COMPANY.addresses), Company()])
def test_our_group_carries_customers_even_before_it_is_listed(company):
    assert read("Waar is het?", headers=LIST, company=company).machine is None


def test_a_machine_stays_one_through_our_group():
    headers = LIST | {"X-Original-Sender": "noreply@bank.nl"}
    assert read("Uw code.", sender="support@winkel.nl", headers=headers).machine is Machine.NO_REPLY


@pytest.mark.parametrize("company", [COMPANY, Company()])
def test_a_contact_form_carries_customers_even_before_it_is_listed(company):
    headers = {"Reply-To": "jan@klant.nl", "Auto-Submitted": "auto-generated"}
    assert (
        read("Waar is het?", sender="noreply@formulier.nl", headers=headers, company=company).machine is None
    )


@pytest.mark.parametrize("returned_as", [b"message/rfc822", b"text/rfc822-headers", b"text/plain"])
def test_a_bounce_tells_which_send_it_returns(returned_as):
    assert read_mail(BOUNCE % returned_as, COMPANY).machine is Machine.BOUNCE
    assert bounced_task(BOUNCE % returned_as) == "T-12"


@pytest.mark.parametrize("raw", [b"", b"From: a@b.nl\n\nHoi", b"From: a@b.nl\nX-Proeftijd-Task: T-12\n\nHoi"])
def test_other_mail_returns_no_task(raw):
    assert bounced_task(raw) == ""
