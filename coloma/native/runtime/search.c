/* The playouts of a tree search, as `Tree` in lab/tree.py makes them. Python holds the memory. */

typedef struct {
    V key; /* Of its parent, the seat that moved and the action. 0 in a free place. */
    V total;
    Cell visits, offered, proof, unused;
} Node;

typedef struct { /* What is sure to come of a node, with best play. */
    V leads[SEATS];
    V sole_winners; /* A bit for each seat, unless all of them win. */
} Proof;

typedef struct {
    const Judgement *judgement;
    V seat, ripe, horizon, proves, rivals_plan;
    double exploration;
    Node *nodes; /* The root's moves, and then a hash table. */
    V roots, places;
    Proof *proofs;
    V proof_count, most_proofs, lowest, highest;
    /* One call's work: each round plays every running move in the same guess. */
    State *const *guesses;
    V guess_count;
    const Plan *plans;
    const V *running;
    V running_count;
    uint64_t seed;
    V rounds;
    V *leads; /* The searcher's, by round and move, for the first rounds. */
    V rounds_noted;
} Search;

enum { DEEPEST_NODE = 200 };

/* The child, or the free place where it would be. */
INLINE Node *child_of(const Search *s, const Node *parent, V seat, V action, V *key) {
    *key = ((parent - s->nodes + 1) * SEATS + seat) << INDEX_BITS | INDEX(action);
    uint64_t place = ((uint64_t)(*key >> INDEX_BITS) * 0x9E3779B97F4A7C15u >> 32) + (uint64_t)INDEX(action);
    for (;; place += 61) {
        Node *node = s->nodes + s->roots + (place & (uint64_t)(s->places - 1));
        if (!node->key || node->key == *key) return node;
    }
}

/* Near the natural logarithm, and the same to the last bit on every machine. */
INLINE double logarithm(V count) {
    int whole = 63 - __builtin_clzll((uint64_t)count);
    return 0.6931 * ((double)(whole - 1) + (double)count / (double)((V)1 << whole));
}

/* The action to try and its node, or NONE once the parent is proved. */
static V descend_tree(Machine *m, Search *s, Node **at, uint64_t *luck) {
    V seat = m->now.player, untried[LONGEST], waiting = 0, chosen = NONE, key;
    double spread = s->exploration * (double)(s->highest - s->lowest), promise = 0;
    Node *parent = *at, *sure = 0;
    for (V i = 0; i < LENGTH(m->now.actions); i++) {
        V action = ITEM(m->now.actions, i);
        Node *child = child_of(s, parent, seat, action, &key);
        if (!child->key) {
            untried[waiting++] = action;
            continue;
        }
        double value;
        child->offered++;
        if (child->proof) {
            const Proof *proof = s->proofs + child->proof;
            if (proof->sole_winners >> seat & 1) return parent->proof = child->proof, *at = parent, NONE;
            if (!sure || proof->leads[seat] > s->proofs[sure->proof].leads[seat]) sure = child;
            continue;
        }
        value = (double)child->total / child->visits +
                spread * __builtin_sqrt(logarithm(child->offered) / child->visits);
        if (chosen == NONE || value > promise) promise = value, chosen = action, *at = child;
    }
    if (waiting) {
        *at = child_of(s, parent, seat, chosen = untried[roll(luck, waiting)], &key);
        (*at)->key = key, (*at)->offered = 1;
    } else if (sure && chosen == NONE) {
        parent->proof = sure->proof;
    } else if (sure && (double)s->proofs[sure->proof].leads[seat] > promise) {
        *at = sure, chosen = NONE;
    }
    return chosen;
}

static void leads_of(Machine *m, const Judgement *j, Proof *found) {
    Standings final = {{0}, {0}, {0}};
    V sum = 0, winners = 0;
    if (OVER) stand(m, &final);
    for (V seat = 0; seat < PLAYERS; seat++) {
        sum += found->leads[seat] = points_of(m, j, seat) + final.wins[seat];
        winners |= final.wins[seat] << (seat & 31);
    }
    V rivals = j->has_rivals && PLAYERS > 1 ? sum : 0, first = NONE, shared = 0;
    for (V seat = 0; seat < PLAYERS; seat++) {
        found->leads[seat] = PLAYERS * (found->leads[seat] + stake_of(m, j, seat, &final)) - rivals;
        if (final.wins[seat]) shared |= first != NONE, first = seat;
    }
    found->sole_winners = shared || PLAYERS == 1 || PLAYERS > 31 ? 0 : winners;
}

/* Beyond the tree. `made` is how much of the searcher's plan has been carried out. */
INLINE V default_move(Machine *m, const Search *s, Plan *whole, V *made, uint64_t *luck, uint64_t *wit) {
    const Judgement *j = s->judgement;
    V mine = m->now.player == s->seat, plans = mine || s->rivals_plan, action;
    if (mine && *made < whole->length && (action = action_with_index(m, whole->indexes[*made])) != NONE)
        return ++*made, action;
    *made = DEEPEST_PLAN;
    if (j->pass_count && (action = way_to_pass(m, j)) != NONE && !(plans && j->plays_own_turn)) return action;
    if (!(plans && j->informed)) return any_action(m, luck);
    plan_each(m, j, wit, whole, 0);
    if (mine) *made = 1;
    return action_with_index(m, whole->indexes[0]);
}

static V playout(Machine *m, Search *s, Node *node, Plan whole, uint64_t seed) {
    const Judgement *j = s->judgement;
    uint64_t luck = derived(seed, 1), wit = derived(seed, 2), stage = stage_of(m, j, s->seat);
    Node *path[DEEPEST_NODE];
    V movers[DEEPEST_NODE], depth = 1, made = 1, in_tree = 1;
    path[0] = node, movers[0] = s->seat;
    if (!node->proof) apply_index(m, whole.indexes[0]);
    for (V moves = 0; moves < s->horizon && !node->proof && !OVER; moves++) {
        if (stage_of(m, j, s->seat) != stage) break;
        V action;
        if ((in_tree = in_tree && node->visits >= s->ripe && depth < DEEPEST_NODE)) {
            action = descend_tree(m, s, &node, &luck), made = DEEPEST_PLAN;
            if (node != path[depth - 1]) path[depth] = node, movers[depth++] = m->now.player;
            if (action == NONE) break;
        } else {
            action = default_move(m, s, &whole, &made, &luck, &wit);
        }
        apply(m, action);
    }
    Proof found;
    if (node->proof) found = s->proofs[node->proof];
    else leads_of(m, j, &found);
    if (!node->proof && s->proves && in_tree && OVER) {
        WITHIN(++s->proof_count, 1, s->most_proofs - 1);
        s->proofs[node->proof = (Cell)s->proof_count] = found;
    }
    for (V seat = 0; seat < PLAYERS; seat++)
        s->lowest = least(s->lowest, found.leads[seat]), s->highest = most(s->highest, found.leads[seat]);
    while (depth--) path[depth]->visits++, path[depth]->total += found.leads[movers[depth]];
    worked(m, WORK_OF_A_MOVE);
    return found.leads[s->seat];
}

static void play_rounds(Machine *m, void *job) {
    Search *s = job;
    for (V round = 0; round < s->rounds; round++) {
        uint64_t seed = derived(s->seed, (uint64_t)round);
        if (!round || s->guess_count > 1) {
            unpack(m, s->guesses[round % s->guess_count]);
            settle(m);
        }
        m->now.dice = derived(seed, 0);
        Mark start = mark(m);
        for (V i = 0; i < s->running_count; i++) {
            V lead = playout(m, s, s->nodes + s->running[i], s->plans[s->running[i]], seed);
            if (round < s->rounds_noted) s->leads[round * s->running_count + i] = lead;
            back_to(m, start);
        }
        unmark(m, start);
    }
}

EXPORT int coloma_search(Machine *m, Search *job) { return attempt_unlocked(m, play_rounds, job); }
