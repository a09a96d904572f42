"""Exodus NDS: vehicles and what their crews do."""

from heatcheck_protocol.base import UnitSpec


class VehicleSpec(UnitSpec, frozen=True, kw_only=True, tag="vehicle"):
    """A vehicle, by its numbers or by its Scale."""
