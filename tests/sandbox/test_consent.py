from urllib.parse import parse_qs, urlsplit

import pytest
import requests
from google_auth_oauthlib.flow import InstalledAppFlow
from oauthlib.oauth2 import InvalidGrantError

from gmail.tokens import READ, WRITE
from sandbox.gmail import FakeGmail


@pytest.fixture
def google(monkeypatch):
    monkeypatch.setenv("OAUTHLIB_INSECURE_TRANSPORT", "1")
    with FakeGmail() as google:
        yield google


def consent(google, redirect="http://127.0.0.1:8718/", **asked):
    flow = InstalledAppFlow.from_client_config(google.client_file(), [READ], redirect_uri=redirect)
    response = requests.get(flow.authorization_url(**asked)[0], allow_redirects=False, timeout=5)
    return flow, parse_qs(urlsplit(response.headers.get("Location", "")).query).get("code", [None])[0]


def test_a_code_is_good_once(google):
    flow, code = consent(google)
    assert flow.fetch_token(code=code)["scope"] == [READ]
    with pytest.raises(InvalidGrantError):
        flow.fetch_token(code=code)


def test_a_code_needs_its_verifier(google):
    flow, code = consent(google)
    with pytest.raises(InvalidGrantError):
        flow.fetch_token(code=code, code_verifier="another")


def test_a_code_goes_only_to_a_loopback_address(google):
    assert consent(google, "https://winkel.example/")[1] is None


def test_including_granted_scopes_merges_the_right_to_write(google):
    google.grant(WRITE)
    flow, code = consent(google, include_granted_scopes="true")
    with pytest.raises(Warning, match=WRITE):
        flow.fetch_token(code=code)
