"""A play, with what the table's own actions need besides."""

from heatcheck.engine.cards import Entry
from heatcheck.engine.play import Play
from heatcheck.tables.journal import Journal
from heatcheck.tables.picture import Picture


class Transaction(Play, kw_only=True):
    journal: Journal
    picture: Picture
    """The views as they were before this command."""

    label: str = ""
    """What to call this commit if it makes no card."""
    queued: bool = False
    grant: str = ""
    """A seat that gets a new token."""
    signed_out: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    reverses: tuple[int, ...] = ()
    standings: tuple[tuple[int, int], ...] = ()
    """The new standing of earlier commits, by seq."""

    def cards_of(self, seq: int) -> list[Entry]:
        return self.cards if seq == self.seq else self.journal.cards_at(seq)
