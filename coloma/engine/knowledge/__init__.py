"""What each seat knows, worked out from a game's past. docs/design.md says how."""

from coloma.engine.knowledge.memory import Knowledge, KnowledgeWarning, Moment, Origin

__all__ = ["Knowledge", "KnowledgeWarning", "Moment", "Origin"]
