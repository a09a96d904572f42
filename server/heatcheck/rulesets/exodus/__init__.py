"""Exodus NDS: the Heat and Power chapter of The Starship Armory."""
