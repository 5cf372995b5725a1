"""A loopback Slack: the Web API and Socket Mode."""

from sandbox.slack.fake import FakeSlack
from sandbox.slack.workspace import User

__all__ = ["FakeSlack", "User"]
