"""The people: their roles, who is on call, and the mail that waits for them."""
