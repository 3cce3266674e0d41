"""Single words: articles, plurals and verb forms. A game gives only names, so some are guesses."""

from __future__ import annotations

import re

_IRREGULAR = {
    "die": "dice", "man": "men", "woman": "women", "child": "children", "person": "people",
    "foot": "feet", "ox": "oxen", "mouse": "mice", "goose": "geese", "leaf": "leaves",
    "thief": "thieves", "wolf": "wolves", "elf": "elves", "dwarf": "dwarves", "life": "lives",
    "knife": "knives", "shelf": "shelves", "hero": "heroes", "vertex": "vertices", "axe": "axes",
    "zombie": "zombies", "cookie": "cookies", "bonus": "bonuses", "domino": "dominoes",
    "cache": "caches", "sheep": "sheep", "fish": "fish", "series": "series", "species": "species",
}  # fmt: skip
_SINGULARS = {many: one for one, many in _IRREGULAR.items()}
_PREPOSITIONS = {
    "of", "in", "on", "at", "for", "from", "to", "by", "with", "within", "per", "that", "about",
    "since", "until", "before", "after", "under",
}  # fmt: skip
_PARTICIPLES = {
    "left", "taken", "laid", "kept", "held", "won", "lost", "spent", "built", "burnt", "broken",
    "drawn", "dealt", "chosen", "hidden", "seen", "shown", "sold", "bought", "paid", "done", "led",
    "stolen", "caught", "found", "made", "sunk", "frozen", "burst", "remaining", "waiting", "bust",
}  # fmt: skip
_ADJECTIVES = {
    "out", "in", "up", "down", "over", "alive", "dead", "wet", "dry", "ready", "open", "shut",
    "full", "empty", "free", "safe", "wild", "asleep", "awake", "sick", "busy", "new", "old",
    "red", "black", "white", "upright", "diagonal", "immune", "present", "secret", "complete",
}  # fmt: skip
_ADJECTIVE_ENDING = re.compile(
    r"(?!building|holding|offering|clearing)\w{3,}(ing|[ai]ble|ive|ous|ful|less|ish)"
)
_PIECES_ENDING_IN_ER = {"marker", "counter", "worker", "tower", "checker", "soldier", "farmer"}
_THIRD_PERSON = {"be": "is", "have": "has", "do": "does", "go": "goes", "can": "can", "may": "may"}
_AFTER_YOU = {"is": "are", "has": "have", "does": "do", "goes": "go", "was": "were"}
_STAGES = ("phase", "setup", "scoring", "cleanup", "upkeep", "showdown", "production")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def spaced(name: str) -> str:
    return name.replace("_", " ")


def a_or_an(noun: str) -> str:
    vowel = re.match(r"(?!uni|us[eu]|one\b|eu)[aeiou]|hour|hon[eo]|8|1[18]\b", noun.lower())
    return f"{'an' if vowel else 'a'} {noun}"


def _round_the_head(name: str) -> tuple[list[str], str, list[str]]:
    """The word that takes the number, as "passes" does in "passes in a row"."""
    words = name.split(" ")
    end = next((n for n, word in enumerate(words) if n and word in _PREPOSITIONS), len(words))
    end -= end > 1 and is_participle(words[end - 1])
    return words[: end - 1], words[end - 1], words[end:]


def _like(model: str, word: str) -> str:
    return word.capitalize() if model[:1].isupper() else word


def is_plural(name: str) -> bool:
    head = _round_the_head(name)[1].lower()
    return head in _SINGULARS or bool(re.search(r"\w[^sui\W]s$", head))


def singular(name: str) -> str:
    before, head, after = _round_the_head(name)
    if head.lower() in _SINGULARS:
        head = _like(head, _SINGULARS[head.lower()])
    elif is_plural(head):
        head = re.sub(r"(?<=\w[^aeiou])ies$", "y", head)
        head = re.sub(r"(?:(?<=ss|ch|sh)|(?<=x))es$|(?<!s)s$", "", head)
    return " ".join([*before, head, *after])


def plural(name: str) -> str:
    before, head, after = _round_the_head(name)
    if head.lower() in _IRREGULAR:
        head = _like(head, _IRREGULAR[head.lower()])
    elif head[-1:].isascii() and head[-1:].islower() and not is_plural(head):
        head = re.sub(r"(?<=[^aeiou])y$", "ie", head)
        head += "es" if head.endswith(("s", "x", "z", "ch", "sh")) else "s"
    return " ".join([*before, head, *after])


def is_participle(word: str) -> bool:
    return word in _PARTICIPLES or bool(re.fullmatch(r"\w{2,}[^e]ed|used", word))


def is_adjective(name: str) -> bool:
    """Whether it can follow "is" as it stands: "out", "knocked out", "able to shop", "to speak"."""
    first, last = name.split(" ")[0], name.split(" ")[-1]
    known = {first, last} & _ADJECTIVES or first in (*_PREPOSITIONS, "able", "a", "an", "the")
    return bool(known or is_participle(first) or _ADJECTIVE_ENDING.fullmatch(first))


def is_role(name: str) -> bool:
    """Whether it is what a player is, such as an owner, and not what they put down."""
    return name.endswith(("er", "or", "ant", "player", "lord")) and name not in _PIECES_ENDING_IN_ER


def ends_in_preposition(name: str) -> bool:
    return name.rpartition(" ")[2] in _PREPOSITIONS


def as_a_task(name: str) -> str:
    """A verb may be named by a noun, as `turn` and `scoring_phase` are."""
    if name in ("turn", "round", "trick", "hand", "game"):
        return f"{'take' if name == 'turn' else 'play'} a {name}"
    if name.rpartition(" ")[2] in _STAGES and not name.startswith(
        ("take ", "play ", "end ", "do ")
    ):
        return name if " a " in name or " the " in name else f"carry out the {name}"
    return name


def conjugated(verb: str, many: bool) -> str:
    """The present tense. "You" goes with the plural."""
    if many:
        return "are" if verb == "be" else verb
    return _THIRD_PERSON.get(verb) or (verb if verb == "cannot" else plural(verb))


def after_you(verb: str) -> str:
    """From "is" to "are", and from "loses" to "lose". Any other word stays."""
    return _AFTER_YOU.get(verb) or (singular(verb) if verb.endswith("s") and verb != "as" else verb)
