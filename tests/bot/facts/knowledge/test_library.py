import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from bot.facts.knowledge.blocks import of_html, of_markdown, of_text
from storage.database import open_database
from storage.tables import Lesson, LessonKind
from tests.bot.facts.desk import NOW, Desk

ANSWER = "Parkeren kan voor € 2 per uur in de garage onder het café, op een paar minuten lopen."
WRAPPED = ANSWER.replace(" op een", "\nop een")


def pdf(*lines):
    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    names = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica", "Encoding": "/WinAnsiEncoding"}
    writer, content, file = PdfWriter(), DecodedStreamObject(), io.BytesIO()
    page = writer.add_blank_page(600, 800)
    page[NameObject("/Resources")] = named(
        Font=named(F=named(**{k: NameObject(v) for k, v in names.items()}))
    )
    shown = " ".join(f"({line}) Tj T*" for line in lines)
    content.set_data(f"BT /F 11 Tf 14 TL 50 750 Td {shown} ET".encode("cp1252"))
    page.replace_contents(content)
    writer.write(file)
    return file.getvalue()


@pytest.fixture
def desk(tmp_path, database):
    return Desk(tmp_path, database)


def found(desk, text="parkeren"):
    return [passage.text for passage in desk.gatherer.search_knowledge(text, NOW)]


def test_every_format_gives_the_same_passage(desk):
    files = {
        "a.md": f"---\ntitle: Bezoek\n---\n## Parkeren\n\n{WRAPPED}".encode("utf-8-sig"),
        "b.TXT": f"Parkeren\n{WRAPPED}\n".replace("\n", "\r\n").encode("cp1252"),
        "c.txt": f"Parkeren\n========\n\n{WRAPPED}".encode("utf-16"),
        "d.html": f"<nav>Home</nav><h2>Parkeren</h2><div><p>{WRAPPED}</p><script>x()</script></div>",
        "map/e.htm": f"<p><b>Parkeren</b><br>{WRAPPED}</p>",
        "f.pdf": pdf("Parkeren", *WRAPPED.split("\n")),
    }
    for name, content in files.items():
        desk.save(f"knowledge/{name}", content)

    passages = desk.gatherer.search_knowledge("Waar kan ik parkeren?", NOW, limit=10)
    assert {(each.source, each.heading, each.text) for each in passages} == {
        (n, "Parkeren", ANSWER) for n in files
    }


def test_the_heading_of_a_list_in_plain_text_ends_with_the_list(desk):
    desk.save("knowledge/a.txt", f"Openingstijden\nMaandag: gesloten\nDinsdag: 9:00 - 17:00\n\n{ANSWER}")

    assert found(desk, "openingstijden")[0] == "Maandag: gesloten\nDinsdag: 9:00 - 17:00"
    assert found(desk) == [ANSWER]


def test_a_table_keeps_each_price_with_its_row_and_column(desk):
    desk.save(
        "knowledge/a.md", "# Verzenden\n|Land|Kosten|Dagen|\n|-|-|-|\n|België|€ 7|3|\n|Duitsland|€ 9|4|"
    )
    assert found(desk, "België") == ["- België: kosten € 7, dagen 3\n- Duitsland: kosten € 9, dagen 4"]


@pytest.mark.parametrize("line", ["until: 2027-02-28", "valid_until: 2027-02-28", "geldig-tot: '28-02-2027'"])
def test_an_end_date_holds_in_any_front_matter_and_the_rest_of_that_stays_inside(desk, line):
    front = f"---\ntags:\n  - parkeren\n\n{line}\n---\n"
    desk.save("knowledge/old.md", f"{front}Parkeren is gratis.")
    desk.save("knowledge/new.md", front.replace("2027", "2028") + ANSWER)

    assert found(desk) == [ANSWER]


def test_changes_are_picked_up_without_a_restart(desk):
    desk.save("knowledge/a.md", "Parkeren is gratis.")
    assert found(desk) == ["Parkeren is gratis."]
    desk.save("knowledge/a.md", "Parkeren kost een euro.")
    assert found(desk) == ["Parkeren kost een euro."]
    (desk.folder / "knowledge/a.md").unlink()
    assert (found(desk), desk.gatherer.documents()) == ([], [])


def test_an_approved_note_answers_until_it_is_removed(desk):
    with desk.database.write() as tx:
        lesson = tx.lessons.add(
            Lesson(kind=LessonKind.PASSAGE, target="general_info", text=f"## Parkeren\n{ANSWER}")
        )
        tx.lessons.publish(lesson)
    assert ANSWER in desk.reply("general_info", "Wat kost parkeren?")

    with desk.database.write() as tx:
        tx.lessons.unpublish(lesson)
    assert found(desk) == []


def test_an_unreadable_document_is_named_and_costs_no_other(desk):
    files = {
        "a.docx": "PK",
        "b.pdf": "%PDF-1.4 cut off",
        "c.pdf": pdf(),
        "d.md": "Geldig tot: 31 juni\n\nParkeren kan niet.",
        "e.html": "<div>" * 2000 + "diep",
        "f.md": "Parkeren is gratis.\0",
        "~$lock.md": "Parkeren",
    }
    for name, content in files.items():
        desk.save(f"knowledge/{name}", content)

    causes = ["soort bestand", "beschadigd", "geen tekst", "geen datum", "genest", ""]
    documents = desk.gatherer.documents()
    assert all(cause in document.problem for cause, document in zip(causes, documents, strict=True))
    assert len(found(desk)) == 1


def test_rare_words_and_headings_rank_first_on_either_database(desk):
    sections = ["# Tuin\nEen lamp voor buiten.", "# Lampen\nAlle soorten.", "# Hal\nEen lamp met dimmer."]
    desk.save("knowledge/a.md", "\n".join(sections))

    assert found(desk, "lampen") == ["Alle soorten.", "Een lamp voor buiten.", "Een lamp met dimmer."]
    assert found(desk, 'dimmer "NEAR" * : Ωμέγα 中文字') == ["Een lamp met dimmer."]


def test_bots_that_start_together_index_once_and_other_mailboxes_see_nothing(desk, database_url):
    desk.save("knowledge/a.md", ANSWER)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(found, [Desk(desk.folder, desk.database) for _ in range(4)])) == [[ANSWER]] * 4

    other = open_database(database_url, "other@winkel.example")
    assert found(Desk(desk.folder / "other", other)) == []
    assert found(desk) == [ANSWER]
    other.close()


@given(
    st.lists(
        st.sampled_from(["<b>", "<table><tr>", "<td>", "<ul><li>", "# ", "\n", "- ", "|", "<br>"]) | st.text()
    )
)
def test_any_markup_can_be_read(pieces):
    for read in (of_html, of_markdown, of_text):
        assert all(0 <= block.level <= 6 for block in read("".join(pieces).encode()))
