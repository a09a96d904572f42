"""The views of a table's present state, and the news between one state and the next."""

from collections.abc import Iterable

from msgspec import Struct

from heatcheck.engine.state import Seat, Table, Unit
from heatcheck.tables.commits import differing
from heatcheck.tables.unit_views import FOR_CONTROLLERS, gm_view, onlooker_view, owner_view, veiled_view
from heatcheck_protocol.values import Json
from heatcheck_protocol.views import Prompt, UnitView


class UnitNews(Struct, gc=False):
    """What one audience is told about units."""

    units: dict[str, UnitView | None]
    changes: dict[str, Json]


class News(Struct, gc=False):
    """`owners` holds, by seat, what that player gets in place of the `players` entry for the same unit."""

    gm: UnitNews
    players: UnitNews
    owners: dict[str, UnitNews]
    prompts_changed_for: set[str] | None = None
    """The players whose list of questions changed; None if not even the GM's did."""

    def owner(self, seat: str) -> UnitNews:
        if seat not in self.owners:
            self.owners[seat] = UnitNews({}, {})
        return self.owners[seat]


class Picture:
    """It is edited in place, so after a failure it is drawn afresh."""

    def __init__(self, table: Table, units: dict[str, Unit]) -> None:
        self.views: dict[str, UnitView] = {}
        self.veiled: dict[str, UnitView] = {}
        self.prompts: dict[str, tuple[Prompt, ...]] = {}
        self.redraw(table, units, units)

    def units_for(self, seat: Seat) -> dict[str, UnitView]:
        if seat.role == "gm":
            return self.views
        seen = {}
        for unit_id, view in self.views.items():
            if view.visibility == "open":
                seen[unit_id] = owner_view(view) if seat.id in view.owners else onlooker_view(view)
            elif view.visibility == "veiled":
                seen[unit_id] = self.veiled[unit_id]
        return seen

    def prompts_for(self, seat: Seat) -> tuple[Prompt, ...]:
        # In a fixed order, so that a client's list equals the one in a fresh welcome.
        every = (prompt for unit_id in sorted(self.prompts) for prompt in self.prompts[unit_id])
        return tuple(prompt for prompt in every if seat.role == "gm" or seat.id in prompt.asks)

    def redraw(self, table: Table, units: dict[str, Unit], unit_ids: Iterable[str]) -> News:
        news = News(UnitNews({}, {}), UnitNews({}, {}), {})
        for unit_id in unit_ids:
            unit, old = units.get(unit_id), self.views.get(unit_id)
            prompts: tuple[Prompt, ...] = ()
            if unit is not None:
                view, prompts = gm_view(unit, table, units)
                self.views[unit_id] = view
                same_audience = old is not None and (old.visibility, old.owners) == (
                    view.visibility,
                    view.owners,
                )
                if old is not None and same_audience and type(old) is type(view):
                    self._tell_changes(news, unit, table, differing(old, view))
                else:
                    self._tell_whole(news, unit, table, old, view)
            elif old is not None:
                del self.views[unit_id]
                self.veiled.pop(unit_id, None)
                news.gm.units[unit_id] = None
                if old.visibility != "hidden":
                    news.players.units[unit_id] = None
            if prompts or unit_id in self.prompts:
                self._tell_prompts(news, unit_id, prompts)
        return news

    def _tell_changes(self, news: News, unit: Unit, table: Table, changed: Json) -> None:
        if changed:
            news.gm.changes[unit.id] = changed
        if unit.visibility == "open":
            if public := {name: value for name, value in changed.items() if name not in FOR_CONTROLLERS}:
                news.players.changes[unit.id] = public
            if "overrides" in changed:
                changed = {name: value for name, value in changed.items() if name != "overrides"}
            if len(changed) > len(public):
                for seat in unit.owners:
                    news.owner(seat).changes[unit.id] = changed
        elif unit.visibility == "veiled":
            view = veiled_view(unit, table)
            if public := differing(self.veiled[unit.id], view):
                news.players.changes[unit.id] = public
            self.veiled[unit.id] = view

    def _tell_whole(self, news: News, unit: Unit, table: Table, old: UnitView | None, view: UnitView) -> None:
        news.gm.units[unit.id] = view
        self.veiled.pop(unit.id, None)
        if unit.visibility == "open":
            news.players.units[unit.id] = onlooker_view(view)
            for seat in unit.owners:
                news.owner(seat).units[unit.id] = owner_view(view)
        elif unit.visibility == "veiled":
            news.players.units[unit.id] = self.veiled[unit.id] = veiled_view(unit, table)
        elif old is not None and old.visibility != "hidden":
            news.players.units[unit.id] = None

    def _tell_prompts(self, news: News, unit_id: str, prompts: tuple[Prompt, ...]) -> None:
        old = self.prompts.pop(unit_id, ())
        if prompts:
            self.prompts[unit_id] = prompts
        if prompts != old:
            seats = {seat for prompt in old + prompts for seat in prompt.asks}
            news.prompts_changed_for = seats | (news.prompts_changed_for or set())
