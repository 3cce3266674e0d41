import json
import random
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import coloma
from coloma.document import files
from coloma.loading.origin import text_origin
from tests.engine.support import ROOT
from tests.table.support import ANIMALS, BIDDING, MARKS, Memory, Room


def hand_of(room, seat):
    return room.state.view(seat)["players"][seat]["hand"]


def test_a_game_with_no_display_gets_a_board_whose_cells_are_its_moves():
    page = Room(MARKS, "human,human").page(host=True)
    drawn = ElementTree.fromstring(page.zone("squares")["svg"])
    cells = [group.get("data-thing") for group in drawn if group.get("data-thing")]
    assert cells == [f"squares:{x}{y}" for y in "12" for x in "abc"]
    assert [move["picks"] for move in page.view["ask"]["moves"]] == [
        [[f"squares/{cell}"]] for cell in cells
    ]
    page.play("Mark C1")
    assert page.log == ["Ann: Mark C1"]
    assert (page.view["you"], [p["score"] for p in page.view["players"]]) == (1, [3, 0])


def test_a_refused_move_says_why_and_shows_its_rule():
    page = Room(MARKS, "human,human").page(host=True)
    page.play("Mark C1")
    (reason,) = page.send("why", spots=["squares/squares:c1"])["reasons"]
    assert (reason["moves"], reason["because"]) == (["Mark C1"], "That square is taken.")
    line = MARKS.splitlines().index("        where: not square.mark") + 1
    assert reason["rule"]["where"] == f"game.yaml:{line}"
    assert "where: not square.mark" in reason["rule"]["text"]
    assert page.send("why", spots=["squares/squares:a1"])["reasons"] == []


def test_a_score_is_explained():
    page = Room(MARKS, "human,human").page(host=True)
    for square in ("C1", "A1", "B2"):
        page.play(f"Mark {square}")
    awards = page.send("score", seat=0)["awards"]
    assert [(award["points"], award["times"]) for award in awards] == [(5, 2)]


def test_the_replay_shows_the_past_and_takes_no_move():
    page = Room(MARKS, "human,human").page(host=True)
    page.play("Mark C1")
    page.play("Mark B1")
    past = page.send("look", at=1)
    assert (past["ask"], past["replay"]) == (None, {"at": 1, "last": 2, "heard": 1})
    assert [player["score"] for player in past["players"]] == [3, 0]
    assert page.send("look", at=None)["ask"]


def test_a_move_that_is_sent_twice_is_made_once():
    room = Room(MARKS, "human,random")
    first, second = room.page(0), room.page(0)
    ask = first.view["ask"]
    for page, move in ((first, 0), (first, 0), (second, 0), (second, 5)):
        page.send("move", ask=ask["key"], path=ask["moves"][move]["path"])
    assert [line for line in first.log if line.startswith("Ann")] == ["Ann: Mark A1"]
    assert first.log == second.log == room.state.story(0)


def test_a_move_that_cannot_be_saved_is_not_made():
    room = Room(MARKS, "human,human")
    page, room.store.full = room.page(host=True), True
    assert "No space left" in page.play()["text"]
    assert room.state.story() == []
    room.store.full = False
    assert page.play()["type"] == "view"


def test_only_a_seats_own_page_can_move_for_it():
    room = Room(MARKS, "human,human")
    ann, bo, host, onlooker = room.page(0), room.page(1), room.page(host=True), room.page()
    ask = ann.view["ask"]
    for page in (bo, host, onlooker):
        assert page.view["ask"] is None
        page.send("move", ask=ask["key"], path=ask["moves"][0]["path"])
    assert room.state.story() == []


@pytest.mark.parametrize(
    "message",
    [
        {"type": "lobby"},
        {"type": "download"},
        {"type": "save"},
        {"type": "load", "text": "{}"},
        {"type": "seat", "seat": 1, "by": "human"},
        {"type": "rules", "accept": True},
    ],
)
def test_a_seats_link_gives_none_of_the_hosts_rights(message):
    assert (
        Room(MARKS, "human,random").page(0).send(**message)["text"] == "Only the host can do that."
    )


def test_secret_picks_are_made_at_once_and_survive_a_restart():
    room = Room(BIDDING, "human,human,human")
    pages = [room.page(seat) for seat in range(3)]
    assert pages[0].view["acting"] == [0, 1, 2]
    bids = [hand_of(room, seat)[0] for seat in range(3)]
    pages[2].play(f"Bid the {bids[2].title()}")
    assert (pages[2].view["ask"], pages[0].view["acting"]) == (None, [0, 1])

    again = Room(BIDDING, "", store=room.store)
    again.name = room.name
    pages = [again.page(seat) for seat in range(3)]
    assert pages[2].view["picked"] == [f"Bid the {bids[2].title()}"]
    for seat in (1, 0):
        pages[seat].play(f"Bid the {bids[seat].title()}")
    best = max(range(3), key=lambda seat: ANIMALS.index(bids[seat]))
    assert again.state.scores == [int(seat == best) for seat in range(3)]


def test_a_pick_is_not_made_early_if_the_one_before_tells_something():
    telling = BIDDING.replace("{me.bid: card}", "{me.bid: card, me.points: card.number}")
    room = Room(telling, "human,human")
    assert room.page(1).view["ask"] is None


def test_what_a_seat_is_sent_does_not_depend_on_anothers_secret():
    def sent_to_ann(bos_move):
        room = Room(BIDDING, "human,human,human")
        ann, bo, onlooker = room.page(0), room.page(1), room.page()
        ann.play()
        bo.play(bos_move)
        for page in (ann, onlooker):
            page.send("look", at=1)
            page.send("why", spots=[])
            page.send("score", seat=1)
        return json.dumps([ann.received, onlooker.received]).replace(room.name, ""), room

    (first, room), (second, other) = sent_to_ann(0), sent_to_ann(1)
    assert room.state.view(1)["players"][1]["bid"] != other.state.view(1)["players"][1]["bid"]
    assert first == second
    assert {card for card in ANIMALS if card in first.lower()} == set(hand_of(room, 0))


def test_a_shared_screen_is_sent_no_hand_until_its_owner_is_looking():
    room = Room(BIDDING, "human,human")
    host = room.page(host=True)
    for seat in (0, 1):
        assert (host.view["curtain"], host.view["you"]) == (seat, None)
        assert not re.search("|".join(ANIMALS), json.dumps(host.view).lower())
        host.send("sit", seat=seat)
        cards = host.zone("players-hand")["cards"]
        assert {card["title"].lower() for card in cards} == set(hand_of(room, seat))
        host.play()


def test_the_host_cannot_look_at_a_seat_that_has_its_own_page():
    room = Room(BIDDING, "human,human")
    bo, host = room.page(1), room.page(host=True)
    assert host.send("sit", seat=1)["refused"]
    host.send("seat", seat=1, by="human")
    assert bo.received[-1]["text"] == "Bo is now played at the host's screen."


def test_a_save_is_handed_out_only_at_the_end_and_then_opens_anywhere(tmp_path):
    room = Room(BIDDING, "human,random", seed=918273645)
    host = room.page(host=True)
    assert host.send("download")["refused"]
    while not host.view["result"]:
        host.play()
    assert "918273645" not in json.dumps(host.received)
    (tmp_path / "game.json").write_text(host.send("download")["text"])
    assert coloma.resume(tmp_path / "game.json").story(0) == host.log


def test_undo_takes_back_ones_own_move_and_the_bots_answer():
    room = Room(MARKS, "human,random")
    page = room.page(host=True)
    page.play()
    key = page.view["undo"]["key"]
    page.play()
    page.undo()
    page.send("undo", ask=key + "0")
    assert len(page.log) == 2 and page.log == room.state.story()


def test_undo_does_not_take_back_another_persons_move():
    room = Room(MARKS, "human,human")
    ann, bo = room.page(0), room.page(1)
    ann.play()
    bo.play()
    assert ann.undo()["text"] == "Another player has moved since your last move."


@pytest.mark.parametrize("free", [False, True])
def test_undo_stops_at_a_roll_unless_it_is_free(free):
    dice = MARKS.replace(
        "- change: {me.points: square.x}", "- {chance: n, from: d6}\n      - change: {me.points: n}"
    )
    page = Room(dice, "human,human", free_undo=free).page(host=True)
    page.play()
    page.undo()
    assert page.log == ["Ann: Mark A1"] * (not free)


def test_undo_stops_at_a_card_that_was_drawn():
    drawing = BIDDING.replace(
        "- set: {me.bid: card}",
        "- set: {me.bid: card}\n          - {deal: 1, from: deck, to: me.hand}",
    )
    room = Room(drawing, "human,human")
    ann = room.page(0)
    ann.play()
    assert "has been revealed" in ann.undo()["text"]
    assert len(hand_of(room, 0)) == 3


def test_one_answer_is_asked_for_only_if_another_person_could_tell():
    lone = BIDDING.replace("deal: 2", "deal: 1").replace(
        "from: me.hand\n", "from: me.hand\n            where: card != deck[0]\n"
    )
    assert Room(lone, "human,random").page(0).view["result"]
    assert len(Room(lone, "human,human").page(0).view["ask"]["moves"]) == 1


def changed(room, text):
    room.hall.shelf.games["game"] = text_origin(text)
    room.deliver(room.hall.rules_saved("game"))


def test_a_game_goes_on_under_new_rules_from_the_same_moves():
    room = Room(MARKS, "human,human")
    host = room.page(host=True)
    host.play("Mark C1")
    changed(room, MARKS.replace("square.x}", "10 * square.x}"))
    assert "Every move so far can be played again" in host.view["rules"]["text"]
    assert room.state.scores == [3, 0]
    host.send("rules", accept=True)
    assert (room.state.scores, host.view["rules"]) == ([30, 0], None)


def test_the_host_is_told_where_the_games_part_and_the_old_one_is_kept():
    room = Room(MARKS, "human,human")
    host = room.page(host=True)
    for square in ("A1", "C1", "B1"):
        host.play(f"Mark {square}")
    changed(room, MARKS.replace("not square.mark", "not square.mark and square != c1"))
    assert "After 1 move the games part: Bo's 'Mark C1'" in host.view["rules"]["text"]
    host.send("rules", accept=True)
    assert host.log == ["Ann: Mark A1"]
    assert sorted(len(json.loads(text)["moves"]) for text in room.store.values()) == [1, 3]


def test_a_fault_in_the_file_is_shown_and_the_game_stays_up():
    room = Room(MARKS, "human,human")
    host = room.page(host=True)
    changed(room, MARKS.replace("not square.mark", "not square.mrak"))
    assert re.search(r"game\.yaml:\d+.*mrak", host.view["rules"]["text"])
    host.play("Mark C1")
    assert host.log == ["Ann: Mark C1"]


def test_a_rule_that_fails_in_play_leaves_the_game_where_it_was():
    page = Room(MARKS.replace("square.x}", "6 // (square.x - 1)}"), "human,human").page(host=True)
    assert "game.yaml" in page.play("Mark A1")["text"]
    page.play("Mark B1")
    assert page.log == ["Ann: Mark B1"]


def test_a_faulty_layout_is_reported_and_the_default_is_used():
    page = Room(MARKS + "rulebook: {table: {zones: {a: {picture: nowhere}}}}", "human,human")
    host = page.page(host=True)
    assert "There is no picture 'nowhere'" in host.view["trouble"]
    assert host.zone("squares")["svg"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "[" * 3000,
        '{"type": "move", "ask": 1, "path": []}',
        '{"type": "move", "ask": "0.0.0", "path": []}',
        '{"type": "move", "ask": "0.0.0", "path": ["square z9"]}',
        '{"type": "score", "seat": 99}',
        '{"type": "open", "table": "../elsewhere"}',
        '{"type": "describe", "game": "rules/hex.yaml", "variants": []}',
        '{"type": "describe", "game": "game", "variants": ["../hex"]}',
        '{"type": "start", "game": "game", "variants": [], "seats": ["human", "my:bot"],'
        ' "free_undo": false}',
        '{"type": "start", "game": "game", "variants": [], "seats": ["human"], "free_undo": false}',
        '{"type": "seat", "seat": 0, "by": "my:bot"}',
        '{"type": "load", "text": "{\\"format\\": 1"}',
        '{"type": "why", "spots": ["' + "x" * 5000 + '"]}',
    ],
    ids=lambda text: text[:60],
)  # fmt: skip
def test_a_bad_message_is_refused_and_changes_nothing(text):
    room = Room(MARKS, "human,human")
    host, before = room.page(host=True), dict(room.store)
    ((_, reply),) = room.hall.receive(host.guest, text)
    assert reply["refused"] and room.store == before


def test_a_loaded_save_never_has_a_bot_imported():
    room = Room(MARKS, "human,random")
    host = room.page(host=True)
    host.play()
    text = room.store[room.name].replace('"random"', '"my_bots:play"')
    view = host.send("load", text=text)
    assert view["table"] != room.name and len(view["log"]["lines"]) == 2
    assert [player["bot"] for player in view["players"]] == ["", ""]


def test_the_lobby_starts_a_game_and_lists_it():
    host = Room(MARKS, "", store=Memory()).page(host=True)
    assert host.send("describe", game="game", variants=[])["fewest"] == 2
    seats = ["human", "greedy"]
    name = host.send("start", game="game", variants=[], seats=seats, free_undo=False)["table"]
    assert [(save["table"], save["seats"]) for save in host.send("lobby")["saves"]] == [
        (name, seats)
    ]


def test_several_cards_are_picked_in_one_answer_by_everyone_at_once():
    room = Room("hearts", "human,human,random,random")
    for seat in (1, 0):
        page, hand = room.page(seat), set(hand_of(room, seat))
        ask = page.view["ask"]
        items = ask["several"]["items"]
        assert {item["spot"].partition(":")[2] for item in items} == hand
        assert (ask["several"]["fewest"], ask["several"]["most"]) == (3, 3)
        assert page.send("move", ask=ask["key"], path=[items[n]["id"] for n in (5, 0, 9)])[
            "refused"
        ]
        passed = [items[n] for n in (0, 11, 12)]
        page.send("move", ask=ask["key"], path=[item["id"] for item in passed])
    assert hand - set(hand_of(room, 0)) == {item["spot"].partition(":")[2] for item in passed}


@pytest.mark.slow
def test_a_click_on_a_place_answers_the_question_that_leads_to_it():
    room = Room("carson-city", "human,random")
    page = room.page(0)
    while "Claim a parcel" not in [move["text"] for move in page.view["ask"]["moves"]]:
        page.play()
    move = next(move for move in page.view["ask"]["moves"] if len(move["path"]) == 2)
    page.play(move["text"])
    parcel = move["picks"][0][0].partition(":")[2]
    assert 0 in room.state.evaluate(f"{parcel}.cowboys")


def editions():
    for name, path in files.shipped_games().items():
        yield name, ()
        some = ("hard-luck", "southern-mines", "carson-river", "might-is-right")
        yield from ((name, (variant,)) for variant in files.variants_of(path) if variant in some)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "variants"), list(editions()), ids=str)
def test_every_shipped_game_is_laid_out_without_a_fault(game, variants):
    room = Room(game, "")
    players = room.hall.shelf.open(("game", variants)).game.player_counts[0]
    room.name = room.hall.start(("game", variants), ["human"] * players, 1)
    page, chance = room.page(host=True), random.Random(1)
    for _ in range(25):
        if page.view["curtain"] is not None:
            page.send("sit", seat=page.view["curtain"])
        view = page.view
        assert not view["trouble"] and not re.search(r"\.yaml:\d", json.dumps(view))
        if view["result"]:
            break
        assert page.play(chance.randrange(len(view["ask"]["moves"])))["type"] == "view"


def test_the_hall_needs_no_server_and_starts_no_thread():
    code = "import sys, threading, coloma.table.hall; print(threading.active_count(), *sys.modules)"
    threads, *modules = subprocess.check_output(
        [sys.executable, "-c", code], text=True, cwd=ROOT
    ).split()
    assert threads == "1"
    assert not {"starlette", "uvicorn", "segno", "asyncio", "mkdocs"}.intersection(modules)
