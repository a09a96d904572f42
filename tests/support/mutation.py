"""Seeded damage to JSON values, bytes and typed lines."""

import json

ODD_VALUES = [
    *(None, True, False, 0, -1, 1, 20, 21, 999, 1000, 2**31, 2**63, -(2**63), 10**40, 1.5, 1e308),
    *("", " ", "gm", "mule", "scout", "open", "\0", "\ud800", "💥", "<b>", "' OR 1=1 --", "../", "x" * 5000),
    *([], {}, [[]], [None], {"": {}}, ["mule"] * 600, {"type": "undo"}, {"kind": "mech"}),
]
ODD_BYTES = [
    b"\xff",
    b"\0",
    b"[" * 3000,
    b'{"a":' * 3000,
    b"9" * 5000,
    b"\\ud800",
    b"\xef\xbb\xbf",
    b'"',
    b",",
]
ODD_WORDS = [
    '"',
    "'",
    "“",
    "--",
    "because",
    "dice",
    "allow",
    "to",
    "=",
    "-1",
    "9" * 30,
    "²",
    "٣",
    "\0",
    "💥",
    "/",
]


def _places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])


def mutated_value(rng, value):
    value = json.loads(json.dumps(value))
    places = list(_places(value))
    for holder, key in rng.sample(places, min(len(places), rng.choice((1, 1, 1, 2)))):
        other_holder, other_key = rng.choice(places)
        borrowed = json.loads(json.dumps(other_holder[other_key]))
        holder[key] = rng.choice(
            [borrowed, rng.choice(ODD_VALUES), rng.choice(ODD_VALUES), rng.randint(0, 30)]
        )
    holder, key = rng.choice(places)
    if rng.random() < 0.15:
        del holder[key]
    return value


def mutated_bytes(rng, data):
    at = rng.randrange(len(data) + 1)
    end = rng.choice([at, at + 1, at + rng.randint(0, 30), len(data)])
    return data[:at] + rng.choice([b"", bytes([rng.randrange(256)]), rng.choice(ODD_BYTES)]) + data[end:]


def mutated_json(rng, value):
    if rng.random() < 0.75:
        return json.dumps(mutated_value(rng, value)).encode()
    return mutated_bytes(rng, json.dumps(value).encode())


def mutated_text(rng, text):
    return mutated_bytes(rng, text.encode()).decode(errors="replace")


def mutated_line(rng, line, vocabulary):
    words = line.split()
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(words) + 1)
        words[at : at + rng.randint(0, 1)] = rng.choices(
            rng.choice([ODD_WORDS, vocabulary]), k=rng.randint(0, 2)
        )
    line = " ".join(words)
    return mutated_text(rng, line) if rng.random() < 0.2 else line
