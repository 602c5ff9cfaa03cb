"""Commands, presses and messages: the only code that talks to Discord."""
