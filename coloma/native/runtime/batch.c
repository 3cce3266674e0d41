/* Work on many packed states at once, for engine/batch.py.

   A job stops at a state that Python must deal with: one that is missing, or at which native code
   gave up. That state is then as it was, and `next` is its place. */

typedef struct Each Each;
struct Each { /* The start of every job. */
    State **states;
    V next, end;
    void (*one)(Machine *m, void *job, V place);
};

enum { ROOMY_CELLS = 1024 };

/* Rounded up, so that a state seldom has to move. */
static uint64_t bytes_for(V cells) { return sizeof(State) + sizeof(Cell) * (uint64_t)(cells | 255); }

static void pack(Machine *m, State **into) {
    if (m->top > ROOMY_CELLS) keep_below(m, 0), tidy(m);
    State *packed = *into;
    if (bytes_for(packed->size) != bytes_for(m->top) && !(packed = realloc(packed, bytes_for(m->top))))
        give_up(m);
    m->now.size = (Cell)m->top;
    *(*into = packed) = m->now;
    __builtin_memcpy(packed + 1, m->heap, sizeof(Cell) * (uint64_t)m->top);
}

static void each_state(Machine *m, void *job) {
    for (Each *each = job; each->next < each->end; each->next++) {
        if (!each->states[each->next]) give_up(m);
        unpack(m, each->states[each->next]);
        worked(m, WORK_OF_A_MOVE);
        each->one(m, job, each->next);
    }
}

/* Exports a job, whose work on one unpacked state follows. */
#define FOR_EACH_STATE(name, Job) \
    static void name##_one(Machine *m, Job *job, V place); \
    static void name##_any(Machine *m, void *job, V place) { name##_one(m, job, place); } \
    EXPORT int coloma_##name(Machine *m, Job *job) { \
        job->each.one = name##_any; \
        return attempt_unlocked(m, each_state, job); \
    } \
    static void name##_one(Machine *m, Job *job, V place)

static V action_with_index(Machine *m, V index) {
    for (V i = 0; i < LENGTH(m->now.actions); i++)
        if (INDEX(ITEM(m->now.actions, i)) == index) return ITEM(m->now.actions, i);
    return NONE;
}

EXPORT void coloma_drop(State **states, V count) {
    for (V place = 0; place < count; place++) free(states[place]), states[place] = 0;
}

/* A state that cannot be copied is left missing. */
EXPORT void coloma_copy(State **into, State *const *from, const V *places, V count) {
    for (V place = 0; place < count; place++) {
        const State *one = from[places[place]];
        free(into[place]);
        if ((into[place] = one ? malloc(bytes_for(one->size)) : 0))
            __builtin_memcpy(into[place], one, sizeof(State) + sizeof(Cell) * (uint64_t)one->size);
    }
}

typedef struct {
    Each each;
    const uint64_t *dice;
} Reseed;

FOR_EACH_STATE(reseed, Reseed) {
    m->now.dice = job->dice[place];
    settle(m);
    pack(m, job->each.states + place);
}

typedef struct {
    Each each;
    V *players, *counts;
} Turns;

FOR_EACH_STATE(turns, Turns) {
    settle(m);
    job->players[place] = m->now.player, job->counts[place] = LENGTH(m->now.actions);
}

typedef struct {
    Each each;
    const V *starts;
    V *indexes;
} Actions;

FOR_EACH_STATE(actions, Actions) {
    settle(m);
    if (LENGTH(m->now.actions) != job->starts[place + 1] - job->starts[place]) give_up(m);
    for (V i = 0; i < LENGTH(m->now.actions); i++)
        job->indexes[job->starts[place] + i] = INDEX(ITEM(m->now.actions, i));
}

typedef struct {
    Each each;
    const V *indexes;
} Step;

static void apply_index(Machine *m, V index) {
    V action = action_with_index(m, index);
    if (action == NONE) give_up(m);
    apply(m, action);
}

FOR_EACH_STATE(step, Step) {
    if (job->indexes[place] == NONE) return;
    settle(m);
    apply_index(m, job->indexes[place]);
    pack(m, job->each.states + place);
}

typedef struct {
    Each each;
    uint64_t seed;
    V moves;
} Play;

FOR_EACH_STATE(play, Play) {
    uint64_t luck = derived(job->seed, (uint64_t)place);
    settle(m);
    for (V made = 0; made < job->moves && !OVER; made++) apply(m, any_action(m, &luck));
    pack(m, job->each.states + place);
}

typedef struct {
    Each each;
    Term term;
    const V *seats;
    V width; /* Of a list, or NONE for a lone value. */
    V *values;
} Judge;

FOR_EACH_STATE(judge, Judge) {
    settle(m);
    V value = ask(m, job->term, job->seats[place], OVER, LENGTH(m->now.actions), NONE);
    if (job->width == NONE) job->values[place] = value;
    else if (LENGTH(value) != job->width) give_up(m);
    for (V i = 0; i < job->width; i++) job->values[place * job->width + i] = ITEM(value, i);
}

typedef struct {
    Each each;
    V *scores, *wins;
} Results;

FOR_EACH_STATE(results, Results) {
    Standings found;
    stand(m, &found);
    for (V seat = 0, cell = place * PLAYERS; seat < PLAYERS; seat++, cell++)
        job->scores[cell] = found.scores[seat], job->wins[cell] = found.wins[seat];
}
