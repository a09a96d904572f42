"""Salvage Union: Heat, Pushing and the reactor."""
