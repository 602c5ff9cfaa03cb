"""Printing a benchmark's lines."""


def show(job: str, figures: str, met: bool | None = None) -> None:
    print(f"{'' if met is None else 'met' if met else 'MISSED':<7}{job}: {figures}", flush=True)
