"""Where chance comes from."""

from random import SystemRandom
from typing import Protocol

FACES = range(1, 21)


class Dice(Protocol):
    def d20(self) -> int: ...

    def pick(self, count: int) -> int:
        """An even pick from 0 to `count` - 1."""


class SystemDice:
    """The operating system's randomness."""

    def __init__(self) -> None:
        self._random = SystemRandom()

    def d20(self) -> int:
        return self._random.choice(FACES)

    def pick(self, count: int) -> int:
        return self._random.randrange(count)


class MiddlingDice:
    """For dry runs, in the rolls that do not bear on what is being foreseen."""

    def d20(self) -> int:
        return 11

    def pick(self, count: int) -> int:
        return 0
