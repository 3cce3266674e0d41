/* Random games to the end, as engine/playouts.py plays them. */

typedef struct {
    const State *start;
    uint64_t seed;
    V next, end; /* The numbers of the games. */
    void *scores;
    V width; /* Of a score, in bytes. */
    V decisions, *wins;
} Playouts;

enum { INVARIANTS = sizeof invariants / sizeof *invariants };

static int has_changed(Machine *m, V runs) {
    for (V i = 0; i < LENGTH(runs); i += 2) {
        const Cell *earlier = ITEMS(m->now.before) + 1 + ITEM(runs, i);
        if (__builtin_memcmp(&SLOT(ITEM(runs, i)), earlier, sizeof(Cell) * (uint64_t)ITEM(runs, i + 1))) return 1;
    }
    return 0;
}

/* As the referee in proof/playing.py, it does not ask again what it has asked of the same values.
   Only a library that is built for checking has invariants. */
static void check_invariants(Machine *m, V mover, V *unchanged_for) {
    V choices = LENGTH(m->now.actions), me = OVER ? mover : m->now.player, before = m->now.before;
    for (const Invariant *one = invariants; one->holds; one++, unchanged_for++) {
        int fresh = before == NONE || one->momentary || one->at_end || has_changed(m, one->reads);
        *unchanged_for = fresh ? 0 : *unchanged_for + 1;
        if (*unchanged_for > one->compares || (one->at_end && !OVER) || (one->compares && before == NONE)) continue;
        if (!ask(m, one->holds, one->compares ? mover : me, OVER, choices, before)) give_up(m);
    }
    m->now.before = (Cell)snapshot(m);
}

/* Gives how many decisions had two or more actions. */
static V play_out(Machine *m, uint64_t luck) {
    V decisions = 0, unchanged_for[INVARIANTS] = {0};
    for (V mover = NONE;;) {
        if (invariants[0].holds) check_invariants(m, mover, unchanged_for);
        if (OVER) return decisions;
        V actions = m->now.actions, action = any_action(m, &luck);
        decisions += LENGTH(actions) > 1, mover = m->now.player;
        if (PLACE(actions) >= m->floor && PLACE(actions) + LENGTH(actions) == m->top) m->top = PLACE(actions);
        apply(m, action);
    }
}

static void play_all(Machine *m, void *given) {
    Playouts *job = given;
    for (; job->next < job->end; job->next++) {
        unpack(m, job->start);
        m->now.dice = derived(job->seed, 2 * (uint64_t)job->next);
        settle(m);
        V decisions = play_out(m, derived(job->seed, 2 * (uint64_t)job->next + 1));
        Standings found;
        stand(m, &found);
        for (V seat = 0, cell = job->next * PLAYERS; seat < PLAYERS; seat++, cell++) {
            V score = found.scores[seat], stored;
            if (job->width == 1) stored = ((int8_t *)job->scores)[cell] = (int8_t)score;
            else if (job->width == 2) stored = ((int16_t *)job->scores)[cell] = (int16_t)score;
            else stored = ((V *)job->scores)[cell] = score;
            if (stored != score) give_up(m);
        }
        for (V seat = 0; seat < PLAYERS; seat++) job->wins[seat] += found.wins[seat];
        job->decisions += decisions;
    }
}

/* It stops at a game that Python must play, with its number in `next`. */
EXPORT int coloma_playouts(Machine *m, Playouts *job) { return attempt_unlocked(m, play_all, job); }
