import base64
import json
import mailbox
import time
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage

import pytest
import requests
from google.auth.exceptions import RefreshError
from google.auth.transport.requests import AuthorizedSession, Request
from google.oauth2.credentials import Credentials
from googleapiclient.discovery import build_from_document
from googleapiclient.discovery_cache import get_static_doc
from googleapiclient.errors import HttpError
from hypothesis import given
from hypothesis import strategies as st

from sandbox.gmail import FakeGmail

ANNA = "Anna Müller <anna@klant.example>"


@pytest.fixture
def gmail():
    with FakeGmail(aliases=["hulp@winkel.example"], signature="<b>Winkel</b>") as gmail:
        yield gmail


@pytest.fixture
def users(gmail):
    return client(gmail, gmail.grant("gmail.modify")).users()


@pytest.fixture
def mail(gmail):
    return gmail.customer_writes(ANNA, "Mijn café-set", "Waar blijft mijn pakket?")


def credentials(grant):
    return Credentials(None, **{key: value for key, value in grant.items() if key != "type"})


def client(gmail, grant, api=("gmail", "v1")):
    document = json.loads(get_static_doc(*api)) | {"rootUrl": gmail.url}
    return build_from_document(document, credentials=credentials(grant))


def refusal(request):
    with pytest.raises(HttpError) as caught:
        request.execute()
    return caught.value.status_code, caught.value.error_details[0]["reason"]


def answer(mail, text="Morgen.", **changes):
    parent = mail.header("Message-ID")
    headers = {"From": "hulp@winkel.example", "To": ANNA, "Subject": f"Re: {mail.subject}", "X-Task": "7"}
    headers |= {"In-Reply-To": parent, "References": parent, "Message-ID": "<ours@winkel.example>"}
    message = EmailMessage()
    for name, value in (headers | changes).items():
        if value:
            message[name] = value
    message.set_content(text)
    return {"raw": base64.urlsafe_b64encode(message.as_bytes()).decode(), "threadId": mail.thread_id}


def test_a_read_only_token_cannot_write(gmail, mail):
    users = client(gmail, gmail.grant("gmail.readonly")).users()
    assert users.getProfile(userId="me").execute()["emailAddress"] == gmail.address
    assert refusal(users.messages().send(userId="me", body=answer(mail))) == (403, "insufficientPermissions")


def test_a_refresh_tells_the_real_scopes_until_the_grant_is_revoked(gmail):
    grant = gmail.grant("gmail.readonly")
    told = requests.post(gmail.token_url, data=grant | {"grant_type": "refresh_token"}).json()
    assert told["scope"] == "https://www.googleapis.com/auth/gmail.readonly"
    gmail.revoke(grant)
    with pytest.raises(RefreshError, match="invalid_grant"):
        credentials(grant).refresh(Request())


def test_an_expired_access_token_makes_the_client_refresh(gmail, users):
    users.getProfile(userId="me").execute()
    gmail.expire_access_tokens()
    users.getProfile(userId="me").execute()
    assert [call.status for call in gmail.calls] == [200, 200, 401, 200, 200]


def test_quota_is_charged_in_units(gmail, users, mail):
    gmail.api.quota = 41
    get = users.messages().get(userId="me", id=mail.id, format="minimal")
    get.execute()
    get.execute()
    assert refusal(get) == (403, "rateLimitExceeded")
    assert users.labels().list(userId="me").execute()["labels"]


def test_history_pages_filters_and_expires(gmail, users):
    cursor = users.getProfile(userId="me").execute()["historyId"]
    history = users.history()
    assert "history" not in history.list(userId="me", startHistoryId=cursor).execute()
    mails = [gmail.customer_writes(ANNA, "Vraag", "Hoi") for _ in range(5)]
    gmail.mark_spam(mails[0])
    request = history.list(userId="me", startHistoryId=cursor, maxResults=2, historyTypes=["messageAdded"])
    pages = []
    while request:
        pages.append(request.execute())
        request = history.list_next(request, pages[-1])
    added = [record["messagesAdded"][0]["message"]["id"] for page in pages for record in page["history"]]
    assert (len(pages), added) == (3, [mail.id for mail in mails])
    gmail.expire_history()
    assert refusal(history.list(userId="me", startHistoryId=pages[-1]["historyId"])) == (404, "notFound")


def test_search_gives_the_newest_first(gmail, users, mail):
    gmail.customer_writes(ANNA, "Oud", "Hoi", at=datetime.now(UTC) - timedelta(days=2))
    reply = gmail.reply(mail, "Morgen.")

    def found(q):
        return [hit["id"] for hit in users.messages().list(userId="me", q=q).execute().get("messages", [])]

    assert found(f"after:{int(time.time()) - 60}") == [reply.id, mail.id]
    assert found("in:sent to:anna@klant.example") == [reply.id]
    assert found("in:sent is:unread") == []


def test_thread_metadata_holds_only_the_headers_asked_for_decoded(users, mail):
    request = users.threads().get(
        userId="me", id=mail.id, format="metadata", metadataHeaders=["subject", "From"]
    )
    headers = {h["name"]: h["value"] for h in request.execute()["messages"][0]["payload"]["headers"]}
    assert headers == {"Subject": "Mijn café-set", "From": '"Anna Müller" <anna@klant.example>'}


@pytest.mark.parametrize("change", [{"In-Reply-To": ""}, {"References": ""}, {"Subject": "Iets anders"}])
def test_a_reply_that_misses_one_term_starts_its_own_thread(users, mail, change):
    assert users.messages().send(userId="me", body=answer(mail)).execute()["threadId"] == mail.thread_id
    assert (
        users.messages().send(userId="me", body=answer(mail, **change)).execute()["threadId"]
        != mail.thread_id
    )


def test_sending_replaces_the_message_id_and_a_foreign_sender(gmail, users, mail):
    users.messages().send(userId="me", body=answer(mail, From="baas@elders.example")).execute()
    [sent] = gmail.sent(by="api")
    assert (sent.header("From"), sent.header("X-Task"), sent.text) == (gmail.address, "7", "Morgen.")
    assert sent.header("Message-ID").endswith("@mail.gmail.com>")
    assert gmail.customer_writes(ANNA, sent.subject, "Dank!", reply_to=sent).thread_id == mail.thread_id


def test_a_draft_loses_its_ids_and_markers_in_a_persons_hands(gmail, users, mail):
    made = users.drafts().create(userId="me", body={"message": answer(mail)}).execute()
    edited = gmail.edit_draft(gmail.drafts()[0], "Het komt morgen. " * 10)
    assert (edited.draft_id, edited.header("X-Task")) == (made["id"], "")
    assert refusal(users.messages().get(userId="me", id=made["message"]["id"], format="raw"))[0] == 404
    sent = gmail.send_draft(edited)
    assert refusal(users.drafts().delete(userId="me", id=made["id"]))[0] == 404
    assert gmail.sent(by="person") == [sent]
    assert max(map(len, sent.text.splitlines())) <= 72
    assert " schreef Anna Müller <anna@klant.example>:\n\n> Waar blijft" in sent.text


def test_a_label_is_made_once_and_applied_by_id(gmail, users, mail):
    create = users.labels().create(userId="me", body={"name": "Proeftijd/Afspraak"})
    label = create.execute()["id"]
    assert refusal(create)[0] == 409
    assert (
        refusal(users.messages().modify(userId="me", id=mail.id, body={"addLabelIds": ["Afspraak"]}))[0]
        == 400
    )
    users.messages().modify(userId="me", id=mail.id, body={"addLabelIds": [label]}).execute()
    assert "Proeftijd/Afspraak" in gmail.label_names(mail)


@pytest.mark.parametrize("carried_out", [True, False])
def test_a_dropped_send_leaves_its_outcome_unknown(gmail, mail, carried_out):
    gmail.faults.drop("messages.send", carried_out=carried_out)
    with (
        AuthorizedSession(credentials(gmail.grant("gmail.send"))) as session,
        pytest.raises(requests.ConnectionError),
    ):
        session.post(f"{gmail.url}gmail/v1/users/me/messages/send", json=answer(mail))
    assert len(gmail.sent()) == carried_out


def test_faults_come_in_order_and_wear_off(gmail):
    gmail.faults.fail("getProfile", 503)
    gmail.faults.stall("getProfile", 1)
    url = f"{gmail.url}gmail/v1/users/me/profile"
    with AuthorizedSession(credentials(gmail.grant("gmail.readonly"))) as session:
        assert session.get(url).status_code == 503
        with pytest.raises(requests.Timeout):
            session.get(url, timeout=0.1)
        assert session.get(url).ok


def test_free_busy_needs_its_scope_and_reports_errors_per_calendar(gmail):
    day = datetime(2030, 1, 7, tzinfo=UTC)
    gmail.calendars.busy["primary"] = [(day - timedelta(hours=1), day + timedelta(hours=1))]
    body = {
        "timeMin": day.isoformat(),
        "timeMax": "2030-01-08T00:00:00Z",
        "items": [{"id": "primary"}, {"id": "x"}],
    }

    def query(scope):
        return client(gmail, gmail.grant(scope), ("calendar", "v3")).freebusy().query(body=body)

    calendars = query("calendar.freebusy").execute()["calendars"]
    assert calendars["primary"] == {
        "busy": [{"start": "2030-01-07T00:00:00Z", "end": "2030-01-07T01:00:00Z"}]
    }
    assert calendars["x"]["errors"][0]["reason"] == "notFound"
    assert refusal(query("gmail.modify"))[0] == 403


def test_the_export_reads_as_a_takeout_mbox(gmail, mail, tmp_path):
    gmail.reply(mail, "From here on it is quick.")
    gmail.export_mbox(tmp_path / "mailbox.mbox")
    exported = mailbox.mbox(tmp_path / "mailbox.mbox")
    thread = str(int(mail.thread_id, 16))
    assert [(m["X-Gmail-Labels"], m["X-GM-THRID"]) for m in exported] == [
        ("Inbox,Unread", thread),
        ("Sent", thread),
    ]
    exported.close()


def test_any_bytes_come_back_unchanged(gmail, users):
    pieces = st.sampled_from(
        [b"Subject: =?x?Q?=FF?=", b"From: =?utf-8?b?", b"Content-Type: ", b"\r\n", b"\n "]
    )

    @given(st.lists(pieces | st.binary(max_size=20)).map(b"".join))
    def comes_back(raw):
        mail = gmail.receive(raw)
        assert users.threads().get(userId="me", id=mail.thread_id, format="metadata").execute()["messages"]
        fetched = users.messages().get(userId="me", id=mail.id, format="raw").execute()
        assert base64.urlsafe_b64decode(fetched["raw"]) == raw

    gmail.api.quota = None
    comes_back()
