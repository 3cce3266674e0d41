"""The playtest lab: bots, and explanations of scores. docs/lab.md describes it."""

from coloma.lab.awards import Award, explain_score
from coloma.lab.bots import Bot, BotError, make_bot
from coloma.lab.turn import Turn

__all__ = ["Award", "Bot", "BotError", "Turn", "explain_score", "make_bot"]
