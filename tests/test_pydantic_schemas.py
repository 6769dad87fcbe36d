"""The validator on what pydantic writes. It is apart from tests/core, which needs no pydantic."""

from datetime import date
from enum import Enum
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, ConfigDict, Field, Json

from agent_learning.schema.keywords import check_schema
from tests.core.test_schema import assert_agrees


class Size(Enum):
    SMALL = "small"


class Bolt(BaseModel):
    kind: Literal["bolt"]
    size: Size = Size.SMALL


class Nut(BaseModel):
    kind: Literal["nut"]


class Order(BaseModel):
    """An order."""

    model_config = ConfigDict(extra="forbid")
    part: Bolt | Nut = Field(discriminator="kind")
    code: str = Field("A-1", pattern=r"^[A-Z]-\d+$", examples=["B-2"], deprecated=True)
    count: int | None = Field(None, gt=0, multiple_of=5)
    shelf: tuple[int, str] = (1, "a")
    tags: set[str] = set()
    prices: dict[Annotated[str, Field(pattern="^x")], float] = Field({}, max_length=1)
    by_size: dict[Size, int] = {}
    due: date | None = None
    raw: Json[int] | bytes = b""


def test_it_takes_what_pydantic_writes():
    changes = {
        "part": [{"kind": "bolt", "size": "small"}, {"kind": "bolt", "size": "big"}, {}],
        "code": ["C-30", "c-30"],
        "count": [None, 10, 7, 0],
        "shelf": [[2, "b"], ["b", 2], [2]],
        "tags": [["a", "b"], ["a", "a"]],
        "prices": [{"x": 1}, {"x": "1"}, {"x": 1, "xx": 2}],
        "by_size": [{"small": 1}, {"big": 1}],
        "due": ["format is not checked", 1],
        "raw": ["1", 1],
    }
    for key, values in changes.items():
        orders = [{"part": {"kind": "nut"}, key: value} for value in values]
        assert_agrees(Order.model_json_schema(), orders)


class Tree(BaseModel):
    children: list["Tree"]


def test_a_model_that_holds_itself_is_refused_by_name():
    with pytest.raises(ValueError, match=r'"#/\$defs/Tree" is cyclic'):
        check_schema(Tree.model_json_schema())
