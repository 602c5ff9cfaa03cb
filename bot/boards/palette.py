"""The colours of every picture."""

Colour = tuple[int, int, int]

BACKGROUND: Colour = (24, 28, 43)
PANEL: Colour = (38, 44, 66)
RAISED: Colour = (54, 62, 92)
FAINT: Colour = (92, 102, 136)
MUTED: Colour = (160, 170, 200)
INK: Colour = (240, 243, 252)
WOOD: Colour = (240, 208, 150)
GOLD: Colour = (255, 196, 74)
RED: Colour = (240, 92, 84)
LAST: Colour = (96, 186, 255)
"""The colour of the last move."""
CHOSEN: Colour = (88, 222, 150)
"""The colour of a move that is being picked, or recommended."""
SEATS = (GOLD, LAST)
"""Of the first and the second player."""


def blend(base: Colour, tint: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, tint, strict=True))
    return red, green, blue
