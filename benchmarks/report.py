"""One line of output for each figure."""


def report(
    name: str,
    ours: float,
    baseline: float,
    unit: str,
    *,
    at_most: float | None = None,
    at_least: float | None = None,
) -> None:
    """Print a figure, its baseline and their ratio, and whether the ratio meets its target."""
    ratio = ours / baseline
    line = f"{name}: {ours:,.2f} {unit} against {baseline:,.2f} {unit} = {ratio:.3f}x"
    if at_most is not None:
        line += f" (target at most {at_most:g}x: {_verdict(ratio <= at_most)})"
    if at_least is not None:
        line += f" (target at least {at_least:g}x: {_verdict(ratio >= at_least)})"
    print(line, flush=True)


def _verdict(met: bool) -> str:
    return "met" if met else "MISSED"
