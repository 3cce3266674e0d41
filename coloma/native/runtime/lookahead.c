/* Try a move out, as engine/lookahead.py does. Its comments say why.

   A trial plays on `now` itself, which is put back afterwards. SPREAD holds the lines into which
   chance has split the move, and NOTES the place of the tally of guesses that they share. */

enum { TRIAL_COST = 20, SUCCESS = -1, NOT_PICKED = 0, PICKED = 1 };

#define POINT(at) (points + ITEM(at, 0))
#define CELLS(type) ((V)((sizeof(type) + sizeof(Cell) - 1) / sizeof(Cell)))
#define SLOT_KINDS (field_kinds + first_field[EARLIER_STATE])

/* Sets the state aside in the heap, since it may be too large for the stack. */
static V set_aside(Machine *m) {
    V place = take_room(m, CELLS(State));
    __builtin_memcpy(m->heap + place, &m->now, sizeof(State));
    return place;
}

static void put_back(Machine *m, V place) { __builtin_memcpy(&m->now, m->heap + place, sizeof(State)); }

static uint64_t hashed(Machine *m, uint64_t hash, V value, int kind) {
    int plain = kind == SCALAR || (kind == RECORD && (value == NONE || ITEM(value, 0) == EARLIER_STATE));
    hash = (hash ^ (uint64_t)(plain ? value : LENGTH(value))) * 0x9E3779B97F4A7C15u;
    hash ^= hash >> 29;
    for (V i = 0; !plain && i < LENGTH(value); i++) {
        int field = kind != RECORD ? kind - LIST_OF : i ? field_kinds[first_field[ITEM(value, 0)] + i - 1] : SCALAR;
        hash = hashed(m, hash, ITEM(value, i), field);
    }
    return hash;
}

/* Notes the state as visited, unless the search that began at `since` has been here. */
static int is_new(Machine *m, V at, V since) {
    uint64_t hash = hashed(m, (uint64_t)SLOT(TRIAL), at, RECORD);
    for (V slot = SEATED; slot < SLOTS; slot++) hash = hashed(m, hash, SLOT(slot), SLOT_KINDS[slot]);
    for (V i = since; i < m->visited_count; i++)
        if (m->visited[i] == hash) return 0;
    WITHIN(m->visited_count, 0, MOST_VISITED - 1);
    m->visited[m->visited_count++] = hash;
    return 1;
}

static int callers_safe(Machine *m, V at) {
    while (!POINT(at)->enclosed && (at = ITEM(at, 1)) != NONE)
        if (!POINT(at)->safe) return 0;
    return 1;
}

static int explore(Machine *m, V at, int has_pick, V picked, V since);

/* A search with a memory of its own. It leaves the state as it was. */
static int search_apart(Machine *m, V at, int has_pick, V picked, int begins_trial) {
    V saved = set_aside(m), since = m->visited_count;
    if (begins_trial) SLOT(TRIAL) = 1, m->now.dice = 0;
    int found = explore(m, at, has_pick, picked, since);
    put_back(m, saved);
    m->top = saved, m->visited_count = since;
    return found;
}

static V can_finish(Machine *m, V at) { return search_apart(m, at, NOT_PICKED, 0, 1); }

static V worst(Machine *m, V at, V outcomes) {
    V distinct = unique(m, outcomes, SCALAR), count = LENGTH(distinct);
    if (!SLOT(SPREAD)) {
        SLOT(SPREAD) = 1, SLOT(NOTES) = (Cell)take_room(m, 1);
        m->heap[SLOT(NOTES)] = 0;
    }
    Cell *guesses = m->heap + SLOT(NOTES);
    if (SLOT(SPREAD) * count > OUTCOMES_TRIED) {
        ++*guesses;
        return ITEM(outcomes, roll(&m->now.dice, LENGTH(outcomes)));
    }
    SLOT(SPREAD) *= (Cell)count;
    for (V i = 0; i < count - 1; i++)
        if (*guesses < OUTCOMES_GUESSED && !search_apart(m, at, PICKED, ITEM(distinct, i), 0))
            return ITEM(distinct, i);
    return ITEM(distinct, count - 1);
}

/* Jumps are followed even where it is safe to stop, so that no fault that Python meets is missed. */
static V follow(Machine *m, V at) {
    while (at != UNMET && POINT(at)->kind == JUMP) at = POINT(at)->run(m, at);
    return at;
}

/* Gives the actions of the next open decision, none if the move is spoilt, or SUCCESS. */
static V try_on(Machine *m, V *at) {
    while (*at != UNMET) {
        const Point *point = POINT(*at);
        int sure = SLOT(TRIAL) <= 1 && callers_safe(m, *at);
        if (point->kind == END || (sure && point->safe)) return SUCCESS;
        if (point->kind == JUMP) {
            *at = follow(m, *at);
            continue;
        }
        V offered = point->run(m, *at);
        if (point->kind == DECISION) {
            for (V i = 0; sure && i < LENGTH(offered); i++)
                if (!IS_DOUBTFUL(ITEM(offered, i))) return SUCCESS;
            return offered;
        }
        if (!LENGTH(offered)) break;
        *at = follow(m, point->take(m, *at, worst(m, *at, offered)));
    }
    return 0;
}

static int explore(Machine *m, V at, int has_pick, V picked, V since) {
    if (m->fuel < -STEPS_PER_MOVE) give_up(m);
    m->fuel -= TRIAL_COST;
    descend(m);
    if (has_pick) at = follow(m, POINT(at)->take(m, at, picked));
    V actions = try_on(m, &at);
    int found = actions == SUCCESS;
    if (!found && LENGTH(actions) && is_new(m, at, since)) {
        V saved = set_aside(m), top = m->top;
        for (V i = 0; !found && i < LENGTH(actions); i++) {
            if (i) put_back(m, saved), m->top = top;
            found = explore(m, at, PICKED, ITEM(actions, i), since);
        }
    }
    m->depth--;
    return found;
}

/* Drops the actions that passed their guards but lead nowhere. They are the newest list. */
OUTLINE V sifted(Machine *m, V at, V actions) {
    int sure = callers_safe(m, at);
    if (sure && !POINT(at)->doubtful) return actions;
    V saved = NONE, kept = 0;
    m->visited_count = 0;
    for (V i = 0; i < LENGTH(actions); i++) {
        V action = ITEM(actions, kept) = ITEM(actions, i), hopeless = m->visited_count;
        int found = sure && !IS_DOUBTFUL(action);
        if (!found) {
            if (saved == NONE) saved = set_aside(m);
            SLOT(TRIAL) = 1, m->now.dice = 0;
            if ((found = explore(m, at, PICKED, action, 0))) m->visited_count = hopeless;
            put_back(m, saved);
            m->top = saved + CELLS(State);
        }
        kept += found;
    }
    m->visited_count = 0, m->top = PLACE(actions) + kept;
    return HANDLE(PLACE(actions), kept);
}
