/* What the printed rules of a game need, beyond values. The rest follows them, in library.c. */

#include "values.h"

typedef struct { /* As `Point` in compiler/form.py. */
    V (*run)(Machine *m, V at);
    V (*take)(Machine *m, V at, V picked);
    Cell kind, player;
    uint8_t safe, enclosed, doubtful, first_only, plain, automatic;
} Point;

typedef struct {
    Term holds;
    Cell reads; /* A list of pairs: a first slot, and how many. */
    int at_end, compares, momentary; /* The last if it asks about more than the state. */
} Invariant;

static V can_finish(Machine *m, V at);

static V no_code(Machine *m, V at) { give_up(m); }

/* A term's value. It has fuel of its own. */
static V ask(Machine *m, Term term, V me, V over, V choices, V before) {
    V fuel = m->fuel;
    m->fuel = STEPS_PER_MOVE;
    V value = term(m, me, over, choices, before);
    worked(m, STEPS_PER_MOVE - m->fuel + 100);
    m->fuel = fuel;
    return value;
}

static void watch(Machine *m, Term holds, V before) {
    if (!ask(m, holds, NONE, 0, 0, before)) give_up(m);
}
