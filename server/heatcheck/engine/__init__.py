"""Dice, steps, questions, cards and odds. It knows no game and does no I/O."""
