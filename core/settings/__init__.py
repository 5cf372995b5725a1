"""The tables of proeftijd.toml. `core.settings.root` joins them."""
