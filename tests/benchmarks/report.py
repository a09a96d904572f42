"""Printing figures."""


def quantile(values, share):
    return sorted(values)[int(len(values) * share)]


def figure(value):
    if not isinstance(value, int | float):
        return value
    return f"{value:,.0f}" if value >= 100 or isinstance(value, int) else f"{value:.3g}"


def print_table(heading, rows):
    print()
    for row in (heading, ["---", *["--:"] * (len(heading) - 1)], *rows):
        print(f"| {' | '.join(map(figure, row))} |", flush=True)
