/* A step of adapters/vector.py: the move, a new game if that one is over, and what is seen. */

enum { VALUE, ONE_OF, ITEMS_OF, NUMBERS, ITS_LENGTH, IS_SET, COUNTS }; /* As in features.py. */

typedef struct {
    V place, how, first, size;
} Field;

typedef struct {
    Each each;
    const V *indexes; /* NONE only to look. */
    const State *start;
    const uint64_t *dice; /* Of the game that comes next in each place. */
    const Field *fields;
    const V *runs; /* Where the fields begin: the public ones, each seat's, and each point's. */
    V features, actions;
    float *observations;
    int8_t *masks;
    V *players, *ended, *totals, *wins;
} Advance;

INLINE float clipped(V number) { return (float)most(-NUMBER, least(number, NUMBER)); }

/* A field with no place is always 1. */
static void write_fields(Machine *m, const Advance *job, V run, const Cell *values, float *row) {
    for (const Field *field = job->fields + job->runs[run], *end = job->fields + job->runs[run + 1]; field < end; field++) {
        float *out = row + field->first;
        V value = field->place == NONE ? 1 : values[field->place], length = LENGTH(value);
        switch (field->how) {
        case VALUE: *out = clipped(value); break;
        case IS_SET: *out = value != NONE; break;
        case ONE_OF:
            WITHIN(value, NONE, field->size - 1);
            out[most(value, 0)] = value != NONE;
            break;
        case ITEMS_OF:
            for (V i = length; i--;) {
                V item = ITEM(value, i);
                WITHIN(item, NONE, field->size / 2 - 1);
                if (item != NONE) out[2 * item]++, out[2 * item + 1] = (float)(i + 1);
            }
            break;
        default:
            if (field->how != COUNTS) *out++ = (float)length;
            for (V i = 0; i < least(length, field->size - (field->how != COUNTS)); i++) out[i] = clipped(ITEM(value, i));
        }
    }
}

FOR_EACH_STATE(advance, Advance) {
    V players = PLAYERS, moves = job->indexes[place] != NONE, ended = 0;
    settle(m);
    if (moves) apply_index(m, job->indexes[place]);
    if (OVER) {
        Standings final;
        stand(m, &final);
        for (V seat = 0; seat < players; seat++)
            job->totals[place * players + seat] = final.totals[seat], job->wins[place * players + seat] = final.wins[seat];
        unpack(m, job->start);
        m->now.dice = job->dice[place], ended = 1;
        settle(m);
        if (OVER) give_up(m);
    }
    float *row = job->observations + place * job->features;
    int8_t *mask = job->masks + place * job->actions;
    __builtin_memset(row, 0, sizeof *row * (uint64_t)job->features);
    __builtin_memset(mask, 0, (uint64_t)job->actions);
    for (V i = 0; i < LENGTH(m->now.actions); i++) {
        V index = INDEX(ITEM(m->now.actions, i));
        WITHIN(index, 0, job->actions - 1);
        mask[index] = 1;
    }
    write_fields(m, job, 0, m->now.slots, row);
    write_fields(m, job, 1 + m->now.player, m->now.slots, row);
    write_fields(m, job, 1 + players + ITEM(m->now.at, 0), ITEMS(m->now.at), row);
    job->players[place] = m->now.player;
    pack(m, job->each.states + place);
    job->ended[place] = ended;
}
