import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.mail import UnreadableMail
from gmail.reading import html_to_text
from tests.gmail.reading.mails import read


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<div>Sanne<div><b>Win</b>kel &amp; Zo</div></div>", "Sanne\nWinkel & Zo"),
        ("<p>Een\n  twee</p><p>drie<br>vier</p>", "Een twee\n\ndrie\nvier"),
        ("<div>Een</div><div><br></div><div>twee</div>", "Een\n\ntwee"),
        ("<table><tr><td>Maat</td><td>42</td></tr><tr><td>Blauw</table>", "Maat 42\nBlauw"),
        ("<pre>Een\ntwee</pre>", "Een\ntwee"),
        ("<blockquote>Een<blockquote>twee</blockquote></blockquote>drie", "> Een\n\n> > twee\n\ndrie"),
        ('<blockquote style="margin:0 0 0 40px;border:none">Ingesprongen</blockquote>', "Ingesprongen"),
        ('<div style="font-size:0"><span style="font-size:14px">Een</span></div>', "Een"),
        ('<table bgcolor="#003366"><td style="color:#fff">Een</table>', "Een"),
        ('<style>@media (max-width:1px){.a{display:none}}</style><p class="a">Een</p>', "Een"),
        ("", ""),
    ],
)
def test_html_reads_as_it_looks(html, text):
    assert html_to_text(html) == text


HIDDEN = [
    *(
        f'<div style="{style}"><b>geheim</b></div>'
        for style in (
            *(
                "DISPLAY : none",
                "display:none!important;display:block",
                "display:/**/none",
                "visibility:hidden",
            ),
            *(
                "opacity:0",
                "font-size:0",
                "font-size:1px",
                "max-height:0;overflow:hidden",
                "color:transparent",
            ),
            *("color:#FFF", "color:rgb(254, 254, 254)", "color:#123;background:#112233"),
            *("position:absolute;left:-9999px", "text-indent:-100em"),
        )
    ),
    "<p hidden>geheim</p>",
    '<font color="white">geheim</font>',
    '<style><!-- div .a, #b {display:none} --></style><div><p class="a">geheim</p></div>',
    "<!-- geheim --><script>geheim</script><title>geheim</title>",
]


@pytest.mark.parametrize("hidden", HIDDEN)
def test_hidden_text_is_not_read_even_from_the_plain_version(hidden):
    assert html_to_text(f"<p>Hoi</p>{hidden}") == "Hoi"
    assert read("Hoi geheim", html=f"<p>Hoi</p>{hidden}").text == "Hoi"


@pytest.mark.parametrize("plain", ["", "Hoi", "Open dit bericht in een programma dat HTML kan tonen."])
def test_a_plain_version_that_says_something_else_gives_way(plain):
    shown = "Hoi, ik schakel nu mijn advocaat in."
    assert read(plain, html=shown).text == shown


def test_a_plain_version_that_says_the_same_is_used():
    assert read("Zie *dit* <https://a.nl/b>", html='Zie <a href="https://a.nl/b">dit</a>').text.endswith(
        "/b>"
    )


@pytest.mark.parametrize(
    "unit",
    ["<div>", "<b>", "<li><dd>", "<span><div></span></div>", "<div><!--</div>-->", '<div a="></div>">'],
)
@pytest.mark.parametrize("times", [600, 20_000])
def test_deep_html_is_refused(unit, times):
    with pytest.raises(UnreadableMail, match="HTML nesting"):
        html_to_text(unit * times)


@pytest.mark.parametrize("unit", ["<p>a", "<li>a", "<table><tr><td><font size=2>a</td></tr></table>"])
def test_long_sloppy_html_is_not_deep(unit):
    assert html_to_text(unit * 2_000).count("a") == 2_000


@given(st.lists(st.sampled_from([*HIDDEN[:-1], "<div>", "</div>", "<table>", "<br>", "<blockquote>", "a"])))
def test_no_surroundings_bring_hidden_text_out(pieces):
    assert "geheim" not in html_to_text("".join(pieces))
