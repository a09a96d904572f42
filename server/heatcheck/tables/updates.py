"""One commit's `update` for each seat, encoded once for all who get the same."""

from heatcheck.engine.cards import Entry
from heatcheck.engine.state import Seat
from heatcheck.tables.card_views import cards_for
from heatcheck.tables.commits import encode
from heatcheck.tables.picture import News, Picture
from heatcheck_protocol.frames import Update
from heatcheck_protocol.views import TableView


class Updates:
    def __init__(
        self,
        seq: int,
        picture: Picture,
        news: News,
        cards: list[Entry],
        gm_table: TableView | None,
        player_table: TableView | None,
    ) -> None:
        self._seq = seq
        self._picture = picture
        self._news = news
        self._cards = cards
        self._gm_table = gm_table
        self._player_table = player_table
        self._encoded: dict[str, bytes] = {}
        self.public_cards = cards_for(cards, gm=False)

    def frame(self, seat: Seat) -> Update:
        news = self._news
        asked = news.prompts_changed_for
        if seat.role == "gm":
            return Update(
                seq=self._seq,
                changes=news.gm.changes or None,
                units=news.gm.units or None,
                cards=cards_for(self._cards, gm=True) or None,
                prompts=None if asked is None else self._picture.prompts_for(seat),
                table=self._gm_table,
            )
        units, changes = news.players.units, news.players.changes
        if own := news.owners.get(seat.id):
            units, changes = units | own.units, changes | own.changes
        return Update(
            seq=self._seq,
            changes=changes or None,
            units=units or None,
            cards=self.public_cards or None,
            prompts=self._picture.prompts_for(seat) if asked and seat.id in asked else None,
            table=self._player_table,
        )

    def encoded(self, seat: Seat) -> bytes:
        """Empty if the seat has no news."""
        news = self._news
        if seat.role == "gm":
            audience = "gm"
        elif seat.id in news.owners or (news.prompts_changed_for and seat.id in news.prompts_changed_for):
            audience = f"player {seat.id}"
        else:
            audience = "players"
        data = self._encoded.get(audience)
        if data is None:
            frame = self.frame(seat)
            has_news = frame.cards or frame.changes or frame.units or frame.table or frame.prompts is not None
            data = self._encoded[audience] = encode(frame) if has_news else b""
        return data
