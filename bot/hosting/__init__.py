"""Running the bot: settings, housekeeping, doctor, backup and restore."""
