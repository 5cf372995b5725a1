"""Loopback stand-ins for Gmail, Slack and the model, and the demo that shows them."""
