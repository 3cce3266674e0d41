"""The bot that teaches itself: `features` of a position, `learning` their weights, and a search."""

from coloma.lab.expert.bot import expert, prepare, quick_expert
from coloma.lab.expert.lessons import Progress, lend, why_it_cannot_learn

__all__ = ["Progress", "expert", "lend", "prepare", "quick_expert", "why_it_cannot_learn"]
