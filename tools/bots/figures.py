"""How the measurements word a rate."""

from citadels.common.standings import wilson_interval


def rate(count: int, total: int) -> str:
    """Word a share with its 95% interval: `25.0% (21.0-29.5)`."""
    low, high = wilson_interval(count, total)
    return f"{count / total:.1%} ({100 * low:.1f}-{100 * high:.1f})"
