"""One commit's `update` for each seat, encoded once for all who get the same."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from heatcheck.engine.state import Seat
from heatcheck_protocol.frames import Update

if TYPE_CHECKING:
    from heatcheck.tables.hub import Link
    from heatcheck.tables.session import Session


class Updates(Struct, gc=False):
    """`personal` holds, by seat, a player's questions, and their own units with the buttons."""

    gm: Update
    players: Update
    personal: dict[str, Update]

    def only_for(self, seat_id: str) -> Update:
        if seat_id not in self.personal:
            self.personal[seat_id] = Update(seq=self.gm.seq)
        return self.personal[seat_id]

    def frame(self, seat: Seat) -> Update:
        if seat.role == "gm":
            return self.gm
        public, own = self.players, self.personal.get(seat.id)
        if own is None:
            return public
        return replace(
            public, changes=public.changes | own.changes, units=public.units | own.units, prompts=own.prompts
        )

    def addressed(
        self,
        sessions: Iterable[Session],
        sender: Session,
        seats: dict[str, Seat],
        pack: Callable[[Update], bytes],
    ) -> list[tuple[Link, bytes]]:
        """For each connection but the sender's that has news."""
        packed: dict[str | bool, bytes] = {}
        frames = []
        for session in sessions:
            if session is sender:
                continue
            seat = seats[session.seat_id]
            audience = seat.id if seat.id in self.personal else seat.role == "gm"
            if audience not in packed:
                frame = self.frame(seat)
                has_news = (
                    frame.cards or frame.changes or frame.units or frame.table or frame.prompts is not None
                )
                packed[audience] = pack(frame) if has_news else b""
            if data := packed[audience]:
                frames.append((session.link, data))
        return frames
