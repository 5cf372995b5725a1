from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """A table in `proeftijd.toml`. An unknown key is an error: a typo must not pass for the default."""

    model_config = ConfigDict(frozen=True, extra="forbid")
