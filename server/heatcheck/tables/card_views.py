"""What each audience sees of a card."""

from collections.abc import Iterable

from heatcheck.engine.cards import Entry
from heatcheck_protocol.views import Card


def _in_full(entry: Entry, *, gm: bool) -> Card:
    return Card(
        id=entry.id,
        seq=entry.seq,
        unit=entry.unit,
        name=entry.name,
        title=entry.title,
        lines=entry.lines,
        dice=entry.dice,
        dice_labels=entry.dice_labels,
        typed=entry.typed,
        outcome=entry.outcome,
        tone=entry.tone,
        seat=entry.seat,
        ruling=entry.ruling,
        reason=entry.reason,
        rulings=entry.rulings,
        undo=entry.undo,
        undone=entry.undone,
        quiet=entry.quiet,
        offers=entry.offers if gm and not entry.undone else (),
    )


def _veiled(entry: Entry) -> Card:
    return Card(
        id=entry.id,
        seq=entry.seq,
        unit=entry.unit,
        name=entry.name,
        title=entry.gist,
        dice=(),
        tone=entry.tone,
        undone=entry.undone,
        quiet=entry.quiet,
    )


def cards_for(entries: Iterable[Entry], *, gm: bool) -> tuple[Card, ...]:
    cards = []
    for entry in entries:
        if gm or entry.audience == "open":
            cards.append(_in_full(entry, gm=gm))
        elif entry.reaches_players:
            cards.append(_veiled(entry))
    return tuple(cards)
