"""When a figure counts as unusual."""

FALSE_ALARM_RATE = 0.01  # for a whole report
SMALLEST_P = 1e-12  # below this, rounding errors decide


def adjusted(p_value: float, comparisons: int) -> float:
    """Bonferroni's correction, which holds however the figures depend on each other."""
    return min(1.0, max(p_value, SMALLEST_P) * comparisons)
