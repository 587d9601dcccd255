"""The figures, printed as they come."""


def heading(text: str) -> None:
    print(f"\n{text}", flush=True)


def row(name: str, figure: str, note: str = "") -> None:
    print(f"  {name:<56}{figure:>8}  {note}".rstrip(), flush=True)


def verdict(is_met: bool, target: str) -> str:
    return f"target {target}: {'met' if is_met else 'MISSED'}"
