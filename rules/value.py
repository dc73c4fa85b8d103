from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    """Rules data: validated when read, never changed afterwards, and strict about typos."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
