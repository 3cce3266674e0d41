/* What a position is worth, and the best whole move: lab/judgement.py and lab/greedy.py. */

enum { BREADTH = 24, DEEPEST_PLAN = 12 };
#define LARGEST_WORTH ((V)1 << 40)

typedef struct {
    Term total, can_win, team, prospects, stage;
    V stage_kind, point, stake;
    const V *weights;
    V weight_count, unit_weight;
    const V *passes; /* Pairs of a first index, and one past the last. */
    V pass_count, informed, shares_prospects, has_teams, has_rivals, can_be_lost, plays_own_turn;
} Judgement;

typedef struct {
    V worth, length, indexes[DEEPEST_PLAN];
} Plan;

static V prospects_of(Machine *m, const Judgement *j, V seat) {
    V top = m->top, parts = ask(m, j->prospects, seat, 0, 0, NONE), sum = 0;
    if (LENGTH(parts) != j->weight_count) give_up(m);
    for (V i = 0; i < j->weight_count; i++) sum = plus(m, sum, times(m, ITEM(parts, i), j->weights[i]));
    m->top = top;
    return sum;
}

static V points_of(Machine *m, const Judgement *j, V seat) {
    V points = times(m, j->point, ask(m, j->total, seat, OVER, 0, NONE)), hopes = 0, mates = 0;
    if (j->informed && !OVER) {
        V team = j->shares_prospects ? ask(m, j->team, seat, 0, 0, NONE) : NONE;
        for (V mate = 0; mate < PLAYERS; mate++)
            if (mate == seat || (team != NONE && ask(m, j->team, mate, 0, 0, NONE) == team))
                hopes = plus(m, hopes, prospects_of(m, j, mate)), mates++;
        points = plus(m, points, floored(hopes, j->unit_weight * (j->has_teams ? 1 : most(mates, 1))));
    }
    WITHIN(points, -LARGEST_WORTH, LARGEST_WORTH);
    return points;
}

/* `final` is looked at only if the game is over. */
static V stake_of(Machine *m, const Judgement *j, V seat, const Standings *final) {
    if (!j->can_be_lost) return 0;
    V hopeless = j->stake * (ask(m, j->can_win, seat, 0, 0, NONE) - 1), sharing = 0;
    if (!OVER) return hopeless;
    for (V other = 0; other < PLAYERS; other++)
        sharing += final->wins[other] && ask(m, j->team, other, 0, 0, NONE) == other;
    return hopeless - j->stake + (final->wins[seat] && sharing ? 2 * j->stake / sharing : 0);
}

static V worth_of(Machine *m, const Judgement *j, V seat) {
    Standings final;
    if (j->can_be_lost && OVER) stand(m, &final);
    return points_of(m, j, seat) + stake_of(m, j, seat, &final);
}

static V way_to_pass(Machine *m, const Judgement *j) {
    for (V i = j->pass_count ? LENGTH(m->now.actions) : 0; i--;)
        for (V action = ITEM(m->now.actions, i), run = 0; run < j->pass_count; run++)
            if (j->passes[2 * run] <= INDEX(action) && INDEX(action) < j->passes[2 * run + 1]) return action;
    return NONE;
}

INLINE uint64_t stage_of(Machine *m, const Judgement *j, V seat) {
    return j->stage ? hashed(m, 0, ask(m, j->stage, seat, OVER, 0, NONE), (int)j->stage_kind) : 0;
}

/* A state to come back to, which tidying leaves alone meanwhile. */
typedef struct {
    V saved, floor;
} Mark;

static Mark mark(Machine *m) {
    Mark here = {set_aside(m), m->floor};
    keep_below(m, m->top);
    return here;
}

static void back_to(Machine *m, Mark there) {
    put_back(m, there.saved);
    keep_below(m, m->top = there.saved + CELLS(State));
}

static void unmark(Machine *m, Mark there) {
    m->top = there.saved;
    keep_below(m, there.floor);
}

typedef struct {
    const Judgement *judgement;
    V seat;
    uint64_t *luck, stage;
} Planner;

/* A copy of the actions but for one, of which the first `count` are drawn at random. */
static V drawn(Machine *m, uint64_t *luck, V but, V count) {
    V place = take_room(m, LENGTH(m->now.actions)), length = 0;
    Cell *actions = m->heap + place;
    for (V i = 0; i < LENGTH(m->now.actions); i++)
        if (ITEM(m->now.actions, i) != but) actions[length++] = ITEM(m->now.actions, i);
    for (V i = 0; i < least(count, length); i++) {
        V other = i + roll(luck, length - i);
        Cell held = actions[i];
        actions[i] = actions[other], actions[other] = held;
    }
    return HANDLE(place, least(count, length));
}

/* It leaves the state anywhere. The plan's indexes are filled in from `depth` on. */
static void plan(Machine *m, const Planner *p, V action, V breadth, V depth, Plan *best) {
    const Judgement *j = p->judgement;
    apply(m, action);
    if (m->now.player != p->seat || depth + 1 == DEEPEST_PLAN || way_to_pass(m, j) != NONE ||
        stage_of(m, j, p->seat) != p->stage) {
        best->worth = worth_of(m, j, p->seat), best->length = depth + 1;
    } else {
        V actions = LENGTH(m->now.actions) > breadth ? drawn(m, p->luck, NONE, breadth) : m->now.actions;
        V count = LENGTH(actions);
        Mark here = mark(m);
        for (V i = 0; i < count; i++) {
            Plan further;
            plan(m, p, ITEM(actions, i), (breadth + count - 1) / count, depth + 1, &further);
            if (!i || further.worth > best->worth) *best = further;
            back_to(m, here);
        }
        unmark(m, here);
    }
    best->indexes[depth] = INDEX(action);
}

/* Fills in the best plan of all, or if there is `room` for them, one for each action, unsorted. */
static void plan_each(Machine *m, const Judgement *j, uint64_t *luck, Plan *plans, V room) {
    Planner planner = {j, m->now.player, luck, stage_of(m, j, m->now.player)};
    V passing = way_to_pass(m, j), actions = drawn(m, luck, passing, LONGEST), made = passing != NONE;
    if (OVER || (room && room != LENGTH(m->now.actions))) give_up(m);
    if (made) *plans = (Plan){worth_of(m, j, planner.seat), 1, {INDEX(passing)}};
    Mark here = mark(m);
    for (V i = 0; i < LENGTH(actions); i++, made++) {
        Plan one;
        plan(m, &planner, ITEM(actions, i), BREADTH, 0, &one);
        if (room || !made || one.worth > plans->worth) plans[room ? made : 0] = one;
        back_to(m, here);
    }
    unmark(m, here);
}

typedef struct {
    Each each;
    const Judgement *judgement;
    uint64_t seed;
    Plan *plans;
    V room;
} Rank;

FOR_EACH_STATE(rank, Rank) {
    uint64_t luck = job->seed;
    settle(m);
    plan_each(m, job->judgement, &luck, job->plans, job->room);
}

typedef struct {
    Each each;
    const Judgement *judgement;
    uint64_t seed;
    V *indexes;
} Choose;

FOR_EACH_STATE(choose, Choose) {
    uint64_t luck = derived(job->seed, 2 * (uint64_t)place);
    Plan best;
    settle(m);
    if (OVER) return;
    m->now.dice = derived(job->seed, 2 * (uint64_t)place + 1);
    plan_each(m, job->judgement, &luck, &best, 0);
    job->indexes[place] = best.indexes[0];
}
