"""What a game looks like in Discord: its pictures and taps, and the positions that suit a card."""
