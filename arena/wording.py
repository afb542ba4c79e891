"""Amounts in words."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def money(dollars: float) -> str:
    return f"${dollars:.4f}" if 0.00005 <= dollars < 0.1 else f"${abs(dollars):,.2f}"


def spending(dollars: float, unpriced_tokens: int) -> str:
    if not unpriced_tokens:
        return money(dollars)
    unpriced = f"{unpriced_tokens:,} tokens of unknown price"
    return f"{money(dollars)} and {unpriced}" if dollars else unpriced
