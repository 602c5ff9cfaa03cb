"""`/forget`, and erasing a server that the bot has left."""
