"""Finding figures in running text: `layout`, then `phrases`, `asides` and `bands`. See `bot.core.facts`."""
