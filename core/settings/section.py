from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """A table in `proeftijd.toml`. An unknown key is an error, so that a typo never falls back to a default."""

    model_config = ConfigDict(frozen=True, extra="forbid")
