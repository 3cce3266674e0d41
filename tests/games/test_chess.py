"""Chess, against the published counts of move sequences (perft) and against OpenSpiel's game."""

import json
import random

import pytest

import coloma
from coloma.document.files import shipped_games
from tests.adapters.libraries import need

OPENING = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR KQkq"
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R KQkq"
PINNED_PAWNS = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 -"
PROMOTIONS = "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 kq"
PIECES = dict(zip("pnbrqk", ["pawn", "knight", "bishop", "rook", "queen", "king"], strict=True))
CASTLINGS = {
    "K": "white_kingside", "Q": "white_queenside", "k": "black_kingside", "q": "black_queenside",
}  # fmt: skip


def chess_from(position, quiet_turns=0):
    """White is to move. `turns` counts the moves, since one that is forced is not asked for."""
    board, rights = position.split()
    pieces = {kind: {"white": [], "black": []} for kind in PIECES.values()}
    for rank, row in zip(range(8, 0, -1), board.split("/"), strict=True):
        spread = "".join(" " * int(letter) if letter.isdigit() else letter for letter in row)
        for file, letter in zip("abcdefgh", spread, strict=True):
            if letter != " ":
                side = "white" if letter.isupper() else "black"
                pieces[PIECES[letter.lower()]][side].append(f"{file}{rank}")
    start = {f"{name}.lost": letter not in rights for letter, name in CASTLINGS.items()}
    variant = {
        "variant": "A position",
        "pieces": pieces,
        "state": {"game": {"turns": "number"}},
        "reactions": {
            "rights": {"after": "set_up", "does": [{"set": start | {"quiet_turns": quiet_turns}}]},
            "counting": {"before": "take_turn", "does": [{"change": {"turns": 1}}]},
        },
    }
    rules = shipped_games()["chess"].read_text(encoding="utf-8")
    return coloma.loads(rules, [json.dumps(variant)]).new(seed=0)


def after(state, action):
    child = state.copy()
    child.apply(action)
    return child


def perft(state, depth):
    """The moves of the last turn are only counted. A promotion is a second decision, so is made."""
    if (turn := state.evaluate("turns")) > depth:
        return 1
    return sum(
        perft(after(state, action), depth) if turn < depth or promotes(action) else 1
        for action in state.legal_actions()
    )


def promotes(action):
    return str(action).startswith("Pawn") and str(action)[-1] in "18"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("position", "counts"),
    [
        (OPENING, [20, 400, 8_902]),
        (KIWIPETE, [48, 2_039, 97_862]),
        (PINNED_PAWNS, [14, 191, 2_812]),
        (PROMOTIONS, [6, 264, 9_467]),
    ],
    ids=["opening", "kiwipete", "pinned pawns", "promotions"],
)
def test_perft(position, counts):
    start = chess_from(position)
    assert [perft(start, depth) for depth in (1, 2, 3)] == counts


@pytest.mark.parametrize(("move", "winners"), [("Rook A1 to A8", [0]), ("Rook A1 to A7", [0, 1])])
def test_the_fiftieth_quiet_move_draws_unless_it_mates(move, winners):
    state = chess_from("6k1/5ppp/8/8/8/8/8/R3K3 -", quiet_turns=99)
    [action] = (action for action in state.legal_actions() if str(action) == move)
    assert after(state, action).winners == winners


@pytest.mark.slow
def test_random_games_end_when_and_as_openspiels_do():
    pyspiel, rng = need("pyspiel", "openspiel"), random.Random(1)
    start, peer_game = chess_from(OPENING), pyspiel.load_game("chess")
    for _ in range(4):
        state, peer = start.copy(), peer_game.new_initial_state()
        while not peer.is_terminal():
            if len(theirs := peer.legal_actions()) == 1:
                peer.apply_action(theirs[0])
                continue
            assert perft(state, state.evaluate("turns")) == len(theirs)
            move = rng.choice(theirs)
            written = pyspiel.chess.action_to_move(move, peer.board()).to_lan(False, None)
            peer.apply_action(move)
            play(state, written)
        assert state.over
        assert state.winners == [seat for seat in (0, 1) if peer.returns()[1 - seat] >= 0]


def play(state, written):
    """Make a move that is written as e7e8q. OpenSpiel's player 0 is Black."""
    origin, target, promotion = written[:2], written[2:4], written[4:]
    endings = [f"{origin} to {target}"]
    if state.evaluate(f"{origin}.piece == king"):
        endings.append("kingside" if target[0] == "g" else "queenside")
    for ending in [*endings, "en passant"]:
        if found := [a for a in state.legal_actions() if str(a).lower().endswith(ending)]:
            break
    state.apply(found[0])
    follow_up = PIECES[promotion] if promotion else endings[0]
    if promotion or ending == "en passant":
        for action in state.legal_actions():
            if str(action).lower().endswith(follow_up):
                state.apply(action)
