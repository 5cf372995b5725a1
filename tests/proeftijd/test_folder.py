import codecs
import re

import pytest

from proeftijd.folder import load_mailboxes, load_settings

COMPLETE = """[company]
name = "Café ’t Hoekje"
[mailbox]
address = "info@hoekje.example"
[slack]
channel = "C0TOP"
[[team]]
name = "Zoë"
slack_id = "U0ZOE"
admin = true
"""


def write(folder, text):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "proeftijd.toml").write_text(text)
    return folder


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_every_way_in_which_notepad_saves_is_read(tmp_path, mark, encoding):
    (tmp_path / "proeftijd.toml").write_bytes(mark + COMPLETE.replace("\n", "\r\n").encode(encoding))
    assert load_settings(tmp_path).company.name == "Café ’t Hoekje"


@pytest.mark.parametrize("place", [".", "mailboxes/shop"])
def test_notepads_txt_is_pointed_out(tmp_path, place):
    file = write(write(tmp_path, COMPLETE) / place, COMPLETE) / "proeftijd.toml"
    file.rename(f"{file}.txt")
    with pytest.raises(ValueError, match=r"rename .*\.txt"):
        load_mailboxes(tmp_path)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("[slack]\nchanel = 1", "no setting `slack.chanel`; did you mean `slack.channel`?"),
        ("[Company]", "did you mean `company`?"),
        ("[sending]\nauto_promote = true", "did you mean `ladder.auto_promote`?"),
        ("[facts.orders]\npth = 1", "`facts.orders.pth`; did you mean `facts.orders.path`?"),
        ("[facts.orders]\nurl = 1", "check `facts.orders.source`"),
        ('[facts.orders]\nsource = "shopfy"', "did you mean `shopify`?"),
        ('[facts.orders]\nsource = "shopify"', "facts.orders.url: this setting is needed"),
        ("[intents.x]\nrout = 1", "did you mean `intents.NAME.route`?"),
        ('[[team]]\nname = "A"\nslack_id = "@a"', "team.slack_id (entry 1): use a member ID"),
        ('[team]\nname = "A"', "double brackets"),
        ('[slack]\nchannel = "#klanten"', "the channel's ID"),
        ('[slack]\nbot_token = "xoxb-1"', "secrets do not belong in this file"),
        ('[company]\nlanguage = "NL"', "did you mean `nl`?"),
        ('[company]\ntime_zone = "Amsterdam"', "such as Europe/Amsterdam"),
        ("[company]\nname = “Zaak”", "straight quotes"),
        ("[company]\nname = Zaak", 'between "quotes"'),
        ('[facts.orders]\npath = "C:\\Users\\a.csv"', "with / instead"),
        ("[wording]\nformal = False", "small letters"),
        ("[sending]\nhold_minutes = 2,5", "decimal point"),
        ("[slack]\n[slack]", "only once"),
    ],
)
def test_a_mistake_is_named_with_its_mend(tmp_path, text, advice):
    with pytest.raises(ValueError, match=re.escape(advice)):
        load_settings(write(tmp_path, text))


def test_a_mailbox_takes_from_the_top_what_it_leaves_out(tmp_path):
    write(tmp_path, COMPLETE)
    write(tmp_path / "mailboxes/shop", 'mailbox.address = "shop@hoekje.example"\nslack.channel = "C0SHOP"')

    _, shop = load_mailboxes(tmp_path)
    assert (shop.name, shop.settings.slack.channel, shop.settings.admins) == ("shop", "C0SHOP", ["U0ZOE"])


def test_a_shared_mistake_is_named_with_the_file_that_holds_it(tmp_path):
    write(tmp_path, "[slak]")
    with pytest.raises(ValueError, match=re.escape(f"{tmp_path}/proeftijd.toml: ")):
        load_settings(write(tmp_path / "mailboxes/shop", ""))


def test_two_mailboxes_cannot_share_a_channel(tmp_path):
    write(write(tmp_path, COMPLETE) / "mailboxes/shop", 'mailbox.address = "shop@hoekje.example"')
    with pytest.raises(ValueError, match="each needs its own"):
        load_mailboxes(tmp_path)
