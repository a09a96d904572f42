"""Table settings. Each title and description is shown in the rulings form."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, cache_hash=True):
    """The table's rulings."""

    typed_dice: Annotated[
        bool,
        Meta(title="Real dice", description="Players who choose so roll their own dice and type them in."),
    ] = False
    turn_order: Annotated[
        Literal["free", "tracker"],
        Meta(
            title="Turn order",
            description="Free: a turn starts when a unit first acts. Tracker: Foundry's tracker starts it.",
        ),
    ] = "free"
    check_while_shutdown: Annotated[
        bool,
        Meta(
            title="Check while shut down",
            description="A shut-down mech at Capacity still makes a Heat Check as its turn starts.",
        ),
    ] = True
    part_loss: Annotated[
        Literal["random", "gm"],
        Meta(title="Lost parts", description="Whether chance or the GM picks the part that a mech loses."),
    ] = "random"
    surroundings: Annotated[
        Literal["normal", "radiation_storm", "freezing", "heat_haze", "irradiated"],
        Meta(title="Surroundings", description="Weather or ground that changes the Heat of every mech."),
    ] = "normal"
    heat_and_power: Annotated[
        bool,
        Meta(title="Heat and Power", description="When off, nothing is counted or asked for vehicles."),
    ] = True
    heat_bands: Annotated[
        Literal["dice_carry", "row_only", "cumulative"],
        Meta(
            title="Heat bands",
            description="What a vehicle keeps from lower bands: Boon and Bane Dice, nothing, or everything.",
        ),
    ] = "dice_carry"
