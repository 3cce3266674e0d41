/* The value that `expert` has learnt, and play by it, as `Valuer` in lab/expert/valuer.py. */

enum { MOST_COLUMNS = 2048, OPEN_BREADTH = 16, PATIENCE = 30, HEADER = 4 };

typedef struct {
    Term own, turn, clock, team;
    V own_count, turn_count, width, clock_count, alone;
    const V *offers; /* For each action: the column of its kind, and its own or NONE. */
    const V *clock_weights, *weights;
    V clock_unit, levels, point, prize, toll;
} Valuer;

typedef struct {
    V level, scale;
} Reading;

/* Gives how many seats play with this one, itself included. */
static V mates_of(Machine *m, const Valuer *v, V seat, V *is_mate) {
    V team = v->alone ? seat : ask(m, v->team, seat, 0, 0, NONE), mates = 0;
    for (V other = 0; other < PLAYERS; other++)
        mates += is_mate[other] = team == (v->alone ? other : ask(m, v->team, other, 0, 0, NONE));
    return mates;
}

static void add_features(Machine *m, Term term, V seat, V count, V factor, V *restrict row) {
    V top = m->top, found = ask(m, term, seat, 0, 0, NONE);
    if (LENGTH(found) != count) give_up(m);
    const Cell *restrict items = &ITEM(found, 0);
    for (V i = 0; i < count; i++) row[i] += factor * items[i];
    m->top = top;
}

/* Fills in the columns, and after them what the clock goes by. */
static Reading describe(Machine *m, const Valuer *v, V seat, V *row) {
    V is_mate[SEATS], mates = mates_of(m, v, seat, is_mate), rivals = most(PLAYERS - mates, 1);
    V scale = mates * rivals, time = v->clock_weights[v->clock_count];
    __builtin_memset(row, 0, sizeof(V) * (uint64_t)(v->width + v->clock_count));
    for (V other = 0; other < PLAYERS; other++)
        add_features(m, v->own, other, v->own_count, is_mate[other] ? rivals : -mates, row);
    if (m->now.player == seat) {
        add_features(m, v->turn, seat, v->turn_count, scale, row + v->own_count);
        for (V i = 0; i < LENGTH(m->now.actions); i++) {
            const V *columns = v->offers + 2 * INDEX(ITEM(m->now.actions, i));
            row[columns[0]] = row[columns[1] == NONE ? columns[0] : columns[1]] = scale;
        }
    }
    add_features(m, v->clock, seat, v->clock_count, 1, row + v->width);
    for (V i = 0; i < v->clock_count; i++) time = plus(m, time, times(m, row[v->width + i], v->clock_weights[i]));
    return (Reading){least(most(time, 0) / v->clock_unit, v->levels - 1), scale};
}

static V final_value(Machine *m, const Valuer *v, V seat) {
    V is_mate[SEATS], mates = mates_of(m, v, seat, is_mate), rivals = most(PLAYERS - mates, 1), sum = 0;
    Standings final;
    stand(m, &final);
    for (V other = 0; other < PLAYERS; other++) {
        V won = plus(m, times(m, v->point, final.scores[other]), v->prize * final.wins[other]);
        sum = plus(m, sum, times(m, won, is_mate[other] ? rivals : -mates));
    }
    return floored(sum, mates * rivals);
}

static V value_of(Machine *m, const Valuer *v, V seat, const V *whims) {
    V row[MOST_COLUMNS], sum = 0;
    if (OVER) sum = final_value(m, v, seat);
    else {
        Reading read = describe(m, v, seat, row);
        const V *weights = v->weights + read.level * v->width;
        for (V i = 0; i < v->width; i++)
            if (row[i]) sum = plus(m, sum, times(m, row[i], weights[i] + (whims ? whims[i] : 0)));
        sum = floored(sum, read.scale);
    }
    WITHIN(sum, -LARGEST_WORTH, LARGEST_WORTH);
    return sum;
}

/* The action that leads to the best position. The state is left as it was. */
static V best_action(Machine *m, const Valuer *v, uint64_t *luck, const V *whims) {
    V seat = m->now.player, actions = m->now.actions, count = LENGTH(actions), best = 0, chosen = NONE;
    if (count == 1) return ITEM(actions, 0);
    V spare = any_action(m, luck);
    uint64_t dice = derived(*luck, 0);
    Mark here = mark(m);
    for (V i = 0; i < count; i++) {
        V action = ITEM(actions, i), jitter = roll(luck, v->toll);
        if (v->offers[2 * INDEX(action) + 1] == NONE && roll(luck, count) >= OPEN_BREADTH) continue;
        m->now.dice = dice;
        apply(m, action);
        V value = value_of(m, v, seat, whims) + jitter;
        if (chosen == NONE || value > best) best = value, chosen = action;
        back_to(m, here);
    }
    unmark(m, here);
    return chosen == NONE ? spare : chosen;
}

typedef struct {
    Each each;
    const Valuer *valuer;
    uint64_t seed;
    const V *indexes;
    V count, turns, horizon, passing, passing_clock;
    V *totals; /* By guess, and then by action. */
} Weigh;

static V round_of(Machine *m, const Weigh *job) {
    V top = m->top, clock = ask(m, job->valuer->clock, 0, 0, 0, NONE), number = ITEM(clock, job->passing_clock);
    return m->top = top, number;
}

static V played_out(Machine *m, const Weigh *job, V index, uint64_t luck) {
    const Valuer *v = job->valuer;
    V seat = m->now.player, turns = job->turns, run = 1, tolls = 0;
    V passes = job->passing != NONE, round = passes ? round_of(m, job) : 0;
    m->now.dice = derived(luck, 0);
    apply_index(m, index);
    for (V moves = 0; moves < job->horizon && !OVER; moves++) {
        V mine = m->now.player == seat;
        if (passes ? round_of(m, job) != round : !mine && run && !--turns) break;
        run = mine ? run + 1 : 0, tolls += mine;
        uint64_t wit = derived(luck, (uint64_t)moves + 1);
        V action = passes ? action_with_index(m, job->passing) : NONE;
        if (action == NONE) action = run > PATIENCE ? any_action(m, &wit) : best_action(m, v, &wit, 0);
        apply(m, action);
    }
    return value_of(m, v, seat, 0) - tolls * v->toll;
}

FOR_EACH_STATE(weigh, Weigh) {
    settle(m);
    Mark start = mark(m);
    for (V i = 0; i < job->count; i++) {
        job->totals[place * job->count + i] = played_out(m, job, job->indexes[i], derived(job->seed, (uint64_t)place));
        back_to(m, start);
    }
    unmark(m, start);
}

typedef struct {
    Each each;
    const Valuer *valuer;
    uint64_t seed;
    const V *whims; /* By seat, and then by column. */
    V curiosity, most_moves;
    V *rows, *ending; /* The number of rows, of actions met, whether it ended, and each seat's value. */
} Practise;

FOR_EACH_STATE(practise, Practise) {
    const Valuer *v = job->valuer;
    uint64_t luck = job->seed;
    V rows = 0, met = 0;
    settle(m);
    for (V moves = 0; moves < job->most_moves && !OVER; moves++) {
        V seat = m->now.player, curious = roll(&luck, 1000) < job->curiosity;
        met += LENGTH(m->now.actions);
        apply(m, curious ? any_action(m, &luck) : best_action(m, v, &luck, job->whims + seat * v->width));
        if (OVER) break;
        V *row = job->rows + rows++ * (HEADER + v->width + v->clock_count);
        Reading read = describe(m, v, seat, row + HEADER);
        row[0] = seat, row[1] = curious, row[2] = read.level, row[3] = read.scale;
    }
    job->ending[0] = rows, job->ending[1] = met, job->ending[2] = OVER;
    for (V seat = 0; seat < PLAYERS && OVER; seat++) job->ending[3 + seat] = final_value(m, v, seat);
}
