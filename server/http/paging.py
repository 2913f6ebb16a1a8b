"""The query that every paged list takes."""

from pydantic import BaseModel, Field


class Paging(BaseModel):
    offset: int = Field(0, ge=0, le=2**31 - 1)
    limit: int = Field(50, ge=1, le=100)
