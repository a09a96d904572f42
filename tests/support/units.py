"""Units that many tests start from."""

LASER = {"id": "laser", "name": "Test Laser", "slot": "system", "hot": 1, "weapon": True}
CANNON = {"id": "cannon", "name": "Test Cannon", "slot": "system", "hot": 2, "weapon": True}
RADIO = {"id": "radio", "name": "Test Radio", "slot": "module", "hot": 0, "weapon": False}


def mech(unit_id="mule", **fields):
    plain = {"heat_capacity": 10, "sp_max": 20, "parts": [LASER, CANNON, RADIO]}
    return {"kind": "mech", "id": unit_id, "name": unit_id.title(), **plain, **fields}


def ship(unit_id="scout", **fields):
    systems = [
        {"id": "gun", "name": "Test Gun", "role": "weapon", "power": 3, "heat": 3},
        {"id": "screen", "name": "Test Screen", "role": "screen", "power": 3, "heat": 1},
        {"id": "jammer", "name": "Test Jammer", "role": "countermeasure", "power": 2, "heat": 0},
    ]
    plain = {"power_capacity": 6, "threshold": 9, "dissipation": 2, "systems": systems}
    return {"kind": "vehicle", "id": unit_id, "name": unit_id.title(), **plain, **fields}
