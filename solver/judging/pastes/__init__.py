"""From what people paste or save to the plain input that it holds."""
