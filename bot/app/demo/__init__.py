"""The real bot in a simulated server, shown in the browser by simcord's preview."""
