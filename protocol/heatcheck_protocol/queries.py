"""Requests that change nothing at the table. Each is answered by a `reply` or a `refused`."""

from typing import Annotated, Literal

from msgspec import Meta

from heatcheck_protocol.base import Input
from heatcheck_protocol.values import Json, Ref, Sentence, Seq


class Request(Input, frozen=True, kw_only=True, tag_field="type"):
    """Any request."""


class GetHistory(Request, frozen=True, kw_only=True, tag="history"):
    """About `limit` cards older than commit `before`, oldest first. Replies with `cards` and `more`."""

    before: Seq | None = None
    unit: Ref | None = None
    limit: Annotated[int, Meta(ge=1, le=200)] = 50


class GetForm(Request, frozen=True, kw_only=True, tag="form"):
    """The form that an offer names, for that offer's `unit`. Replies with `form`.

    `draft` is the action so far. A form that fields a unit keeps the draft's `unit.actor`, and then asks
    for neither owners nor visibility.
    """

    form: Ref
    unit: Ref | None = None
    draft: Json = {}  # noqa: RUF012 - msgspec copies an empty default


class Download(Request, frozen=True, kw_only=True, tag="download"):
    """The log as Markdown, or (for a GM) the table's export. Replies with `text` and `more`.

    While `more` is true, ask again with the next `part` and join the texts.
    """

    what: Literal["log", "export"]
    unit: Ref | None = None
    part: Seq = 0


class Upload(Request, frozen=True, kw_only=True, tag="upload"):
    """A GM sends an export in parts, numbered from 0. The last replies with a new `table` and its `token`."""

    text: str
    part: Seq = 0
    more: bool = False


class Share(Request, frozen=True, kw_only=True, tag="share"):
    """A GM asks for the `link` and `qr` code that sign `token` in to the console at `base`.

    A loopback `base` gives way to this computer's address on its network, if the server listens there.
    If it does not, `text` says how to make it.
    """

    base: Sentence
    token: Ref


AnyRequest = GetHistory | GetForm | Download | Upload | Share
