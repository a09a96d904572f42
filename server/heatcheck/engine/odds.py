"""Exact odds, from running the real steps over every face of the dice."""

from collections import Counter
from fractions import Fraction

from heatcheck.engine.dice import FACES
from heatcheck.engine.play import Play
from heatcheck.engine.state import Table, Unit
from heatcheck.engine.steps import RollStep, Step

Chances = dict[str, Fraction]


def chances(play: Play, unit_id: str) -> Chances:
    """The chance of each first `outcome` that a dry run's scheduled steps give a unit.

    Paths that end, or stop at a question, with no outcome are left out; so it is empty if no check is owed.
    """
    agenda: list[Step] = []
    return _onward(play, unit_id, agenda)


def _onward(play: Play, unit_id: str, agenda: list[Step]) -> Chances:
    while (step := play.next_step(agenda)) is not None:
        unit = play.units[step.unit]
        if isinstance(step, RollStep) and step.decides:
            return _over_faces(play.table, unit, step, agenda)
        step.run(play, unit)
        if outcome := _outcome(play, unit_id):
            return {outcome: Fraction(1)}
    return {}


def _over_faces(table: Table, unit: Unit, step: RollStep, agenda: list[Step]) -> Chances:
    ended: Counter[str] = Counter()
    # Faces that lead to the same state and steps share one future, which is run once.
    futures: Counter[tuple[Unit, tuple[Step, ...]]] = Counter()
    for face in FACES:
        play = Play.dry_run(table, unit)
        step.resolve(play, unit, face)
        if outcome := _outcome(play, unit.id):
            ended[outcome] += 1
        else:
            futures[play.units[unit.id], tuple(play.following)] += 1

    total = {outcome: Fraction(faces, len(FACES)) for outcome, faces in ended.items()}
    for (changed, following), faces in futures.items():
        play = Play.dry_run(table, changed)
        play.then(*following)
        share = Fraction(faces, len(FACES))
        for outcome, chance in _onward(play, unit.id, agenda.copy()).items():
            total[outcome] = total.get(outcome, 0) + share * chance
    return total


def _outcome(play: Play, unit_id: str) -> str | None:
    card = play.current_cards.get(unit_id)
    return card.outcome if card else None
