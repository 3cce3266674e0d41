/* Run printed rules from one pause to the next, as engine/machine.py does, and keep the heap tidy.

   A packed state is a `State` followed by its own heap. Its actions are NONE if it has yet to be
   run to a pause, or to have them listed. */

enum { UNTIDY_CELLS = 1 << 15, WORK_OF_A_MOVE = 100 };

#define OVER (!LENGTH(m->now.actions))
#define PLAYERS LENGTH(SLOT(SEATED))

/* Copies what is above the floor to the top, with the handle it will have when `shift` lower. */
static Cell moved(Machine *m, V value, int kind, V shift) {
    V length = LENGTH(value), from = PLACE(value);
    if (from >= POOL || from + length <= m->floor) return (Cell)value;
    if (!length) return 0;
    V shape = m->heap[from], cells = length;
    if (kind == RECORD) cells = 1 + first_field[shape + 1] - first_field[shape];
    V to = take_room(m, cells);
    copy_cells(m->heap + to, m->heap + from, cells);
    for (V i = kind == RECORD; kind != LIST_OF && i < cells; i++) {
        int field = kind == RECORD ? field_kinds[first_field[shape] + i - 1] : kind - LIST_OF;
        if (field == SCALAR) continue;
        descend(m);
        m->heap[to + i] = moved(m, m->heap[to + i], field, shift);
        m->depth--;
    }
    return (Cell)HANDLE(to - shift, length);
}

static void keep_below(Machine *m, V floor) { m->floor = floor, m->tidy_at = floor + UNTIDY_CELLS; }

/* Above the floor, keeps only what the state still uses. */
OUTLINE void tidy(Machine *m) {
    V start = m->top, shift = start - m->floor;
    for (uint64_t i = 0; i < sizeof handle_slots / sizeof *handle_slots; i++)
        SLOT(handle_slots[i]) = moved(m, SLOT(handle_slots[i]), SLOT_KINDS[handle_slots[i]], shift);
    m->now.at = moved(m, m->now.at, RECORD, shift);
    m->now.before = moved(m, m->now.before, RECORD, shift);
    m->now.actions = moved(m, m->now.actions, LIST_OF, shift);
    __builtin_memmove(m->heap + m->floor, m->heap + start, sizeof(Cell) * (uint64_t)(m->top - start));
    m->top -= shift;
    m->tidy_at = m->top + UNTIDY_CELLS;
}

INLINE void pause_at(Machine *m, V at, V actions, V player) {
    m->now.at = (Cell)at, m->now.actions = (Cell)actions, m->now.player = (Cell)player;
    worked(m, STEPS_PER_MOVE - m->fuel + WORK_OF_A_MOVE);
    m->fuel = STEPS_PER_MOVE;
}

/* Goes on until a player must decide, or the game ends. */
static void run(Machine *m, V at) {
    for (;;) {
        if (at == UNMET || m->now.logged >= MOVES) give_up(m);
        if (RARE(m->top >= m->tidy_at)) {
            m->now.at = (Cell)at, m->now.actions = 0;
            tidy(m);
            at = m->now.at;
        }
        const Point *point = POINT(at);
        if (point->kind == JUMP) {
            at = point->run(m, at);
            continue;
        }
        if (RARE(point->kind != DECISION)) {
            if (point->kind == CHANCE) give_up(m);
            pause_at(m, at, 0, NONE);
            return;
        }
        V actions = point->run(m, at);
        if (!point->plain) actions = sifted(m, at, actions);
        if (!LENGTH(actions)) give_up(m);
        if (!(point->first_only | (point->automatic & (LENGTH(actions) == 1)))) {
            WITHIN(ITEM(at, point->player), 0, PLAYERS - 1);
            pause_at(m, at, actions, ITEM(at, point->player));
            return;
        }
        m->now.logged += !point->first_only;
        at = point->take(m, at, ITEM(actions, 0));
    }
}

INLINE void apply(Machine *m, V action) {
    m->now.logged++;
    run(m, POINT(m->now.at)->take(m, m->now.at, action));
}

INLINE V any_action(Machine *m, uint64_t *luck) {
    return ITEM(m->now.actions, roll(luck, LENGTH(m->now.actions)));
}

static void unpack(Machine *m, const State *packed) {
    m->now = *packed;
    __builtin_memcpy(m->heap, packed + 1, sizeof(Cell) * (uint64_t)packed->size);
    m->top = packed->size, m->fuel = STEPS_PER_MOVE, m->depth = m->visited_count = 0;
    keep_below(m, 0);
}

/* Brings an unpacked state to a pause. */
static void settle(Machine *m) {
    V at = m->now.at;
    if (m->now.actions != NONE) return;
    if (POINT(at)->kind != DECISION) run(m, at);
    else pause_at(m, at, sifted(m, at, POINT(at)->run(m, at)), ITEM(at, POINT(at)->player));
}

typedef struct {
    V scores[SEATS], totals[SEATS], wins[SEATS];
} Standings;

/* As `Engine.standings`, and `Standings.winners`. */
static void stand(Machine *m, Standings *found) {
    V top = m->top, ranks[SEATS], first = 0;
    for (V seat = 0; seat < PLAYERS; seat++) {
        ranks[seat] = ask(m, rank, seat, 0, 0, NONE);
        found->scores[seat] = found->totals[seat] = ITEM(ranks[seat], 1);
        if (own_score) found->scores[seat] = ask(m, own_score, seat, 0, 0, NONE);
        if (order(m, ranks[seat], ranks[first], LIST_OF) > 0) first = seat;
    }
    for (V seat = 0; seat < PLAYERS; seat++)
        found->wins[seat] = ITEM(ranks[seat], 0) && !order(m, ranks[seat], ranks[first], LIST_OF);
    m->top = top;
}

typedef void (*Work)(Machine *m, void *job);

/* Gives 0 if the work was finished, or else why not. */
OUTLINE int attempt(Machine *m, Work work, void *job) {
    m->end_of_stack = (uintptr_t)__builtin_frame_address(0) - STACK_BYTES;
    switch (setjmp(m->escape)) {
    case 0: work(m, job); return 0;
    case INTERRUPTED: return INTERRUPTED;
    default: return GAVE_UP;
    }
}

/* The same, while Python's other threads run. */
static int attempt_unlocked(Machine *m, Work work, void *job) {
    m->thread = m->host.release();
    int stopped = attempt(m, work, job);
    m->host.acquire(m->thread);
    return stopped;
}

EXPORT Machine *coloma_machine(const Host *host) {
    Machine *m = calloc(1, sizeof(Machine));
    if (m) m->host = *host;
    return m;
}

EXPORT void coloma_free(void *memory) { free(memory); }

EXPORT void coloma_set_pool(Machine *m, const Cell *cells, V count) {
    __builtin_memcpy(m->heap + POOL, cells, sizeof(Cell) * (uint64_t)count);
}
