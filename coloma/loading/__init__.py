"""From a game's files and variants to checked rules, with each fault put where it was made."""
