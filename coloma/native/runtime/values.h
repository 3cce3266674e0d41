/* The machine's memory, and the operations on values. Printed code defines the constants first.

   Every value is an integer. A list is a handle: its length in the low bits, and above them its
   place in the heap. Lists never change, so a slice shares its items, and room is taken by moving
   `top` up. Nothing here reports a fault: it gives up, and Python plays that game instead. */

#include <setjmp.h>
#include <stdint.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif
#define INLINE static inline __attribute__((always_inline))
#define OUTLINE static __attribute__((noinline))
#define RARE(test) __builtin_expect(!!(test), 0)

typedef int64_t V;
typedef int32_t Cell;
typedef Cell Four __attribute__((vector_size(16), aligned(4), may_alias));

enum { SCALAR, RECORD, LIST_OF }; /* A list's kind is that of its items plus LIST_OF. */
enum { UNMET, NO_FUNCTION, RAN }; /* What a row's effects give. No position is 0. */
enum { GAVE_UP = 1, INTERRUPTED };
enum {
    NONE = -1,
    LONGEST = (1 << LENGTH_BITS) - 1,
    SLACK = 16, /* Lists are read and written in whole blocks, so a little past their ends. */
    DEEPEST = 100, /* Well short of where Python refuses to recur. */
    STACK_BYTES = 300000, /* The least that a thread has, on any system, is half a megabyte. */
    MOST_VISITED = 4096,
    STAMPED = 4096,
    WORK_BETWEEN_POLLS = 8000000, /* In fuel. */
};
#define FORGOTTEN INT64_MIN

typedef struct {
    uint64_t dice;
    Cell size; /* When it is packed: how many cells of heap follow it. */
    Cell at, actions, player, logged, before;
    Cell slots[(SLOTS + 1) / 2 * 2];
} State;

typedef struct { /* Python's own functions, to let go of its lock and to notice Ctrl-C. */
    void *(*release)(void);
    void (*acquire)(void *);
    int (*interrupted)(void);
} Host;

typedef struct {
    V top, fuel, depth, work;
    V floor, tidy_at; /* Tidying keeps all below the floor where it is. */
    State now;
    V visited_count;
    uintptr_t end_of_stack;
    Host host;
    void *thread;
    jmp_buf escape;
    uint64_t stamp, stamps[STAMPED], visited[MOST_VISITED];
    Cell heap[HEAP + LONGEST + SLACK];
} Machine;

typedef V (*Term)(Machine *m, V me, V over, V choices, V before);

#define SLOT(number) m->now.slots[number]
#define LENGTH(list) ((V)(list) & LONGEST)
#define PLACE(list) ((V)((uint32_t)(list) >> LENGTH_BITS))
#define HANDLE(place, length) ((V)(Cell)((uint32_t)(place) << LENGTH_BITS | (uint32_t)(length)))
#define ITEM(list, index) m->heap[PLACE(list) + (index)]
#define ITEMS(list) (m->heap + PLACE(list))
#define FOUR(cells) (*(Four *)(cells))
#define INDEX(action) ((action) & ((1 << INDEX_BITS) - 1))
#define IS_DOUBTFUL(action) ((action) >> INDEX_BITS & 1)
#define WITHIN(value, low, high) \
    if ((uint64_t)(value) - (uint64_t)(low) > (uint64_t)(high) - (uint64_t)(low)) give_up(m)
#define IN_SET(table, first, size, place) \
    (((uint64_t)(place) < (size)) & (V)((uint32_t)table[(first) + \
        ((uint64_t)(place) < (size) ? (place) >> 5 : 0)] >> ((place) & 31)))

static __attribute__((noreturn, noinline, cold)) void give_up(Machine *m) {
    longjmp(m->escape, GAVE_UP);
}

OUTLINE void poll_host(Machine *m) {
    m->work = 0;
    m->host.acquire(m->thread);
    int interrupted = m->host.interrupted();
    m->thread = m->host.release();
    if (interrupted) longjmp(m->escape, INTERRUPTED);
}

INLINE void worked(Machine *m, V fuel) {
    if (RARE((m->work += fuel) > WORK_BETWEEN_POLLS)) poll_host(m);
}

INLINE void descend(Machine *m) {
    if (++m->depth > DEEPEST || (uintptr_t)__builtin_frame_address(0) < m->end_of_stack) give_up(m);
}

/* Numbers */

#define CHECKED(name, builtin) \
    INLINE V name(Machine *m, V a, V b) { \
        V result; \
        if (builtin(a, b, &result)) give_up(m); \
        return result; \
    }
CHECKED(plus, __builtin_add_overflow)
CHECKED(minus, __builtin_sub_overflow)
CHECKED(times, __builtin_mul_overflow)

INLINE V least(V a, V b) { return a < b ? a : b; }
INLINE V most(V a, V b) { return a > b ? a : b; }
INLINE V size_of(V a) { return a < 0 ? -a : a; }
INLINE V floored(V a, V positive) { return a / positive - (a % positive < 0); }
INLINE V wrapped(V a, V positive) { return a % positive + (a % positive < 0 ? positive : 0); }

OUTLINE V quotient(Machine *m, V a, V b) {
    if (!b || a == INT64_MIN) give_up(m);
    return a / b - (a % b && (a < 0) != (b < 0));
}

OUTLINE V modulo(Machine *m, V a, V b) {
    if (!b || a == INT64_MIN) give_up(m);
    return a % b + (a % b && (a < 0) != (b < 0) ? b : 0);
}

/* The generator of engine/dice.py. */
INLINE V roll(uint64_t *dice, V outcomes) {
    *dice = *dice * 6364136223846793005u + 1442695040888963407u;
    return (V)(((unsigned __int128)*dice * (uint64_t)outcomes) >> 64);
}

INLINE uint64_t derived(uint64_t seed, uint64_t number) {
    uint64_t x = seed + (number + 1) * 0x9E3779B97F4A7C15u;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9u;
    x = (x ^ x >> 27) * 0x94D049BB133111EBu;
    return x ^ x >> 31;
}

INLINE V roll_dice(Machine *m, V outcomes) {
    m->now.logged++;
    return roll(&m->now.dice, outcomes);
}

/* Making lists */

INLINE V take_room(Machine *m, V cells) {
    V place = m->top;
    if ((m->top = place + cells) > POOL - SLACK) give_up(m);
    return place;
}

INLINE V new_list(Machine *m, V length) {
    WITHIN(length, 0, LONGEST);
    return HANDLE(take_room(m, length), length);
}

/* What lies just after the copy is spoilt. */
INLINE void copy_cells(Cell *to, const Cell *from, V count) {
    V done = 0;
    do {
        Four first = FOUR(from + done), second = FOUR(from + done + 4);
        FOUR(to + done) = first, FOUR(to + done + 4) = second;
    } while ((done += 8) < count);
}

/* A growing list has room for as many items as are added with a check, and again without. */
enum { RESERVED = 2 * LONGEST + SLACK };

INLINE V reserve(Machine *m) { return take_room(m, RESERVED); }

INLINE V grown(Machine *m, V place, V count) {
    WITHIN(count, 0, LONGEST);
    if (m->top == place + RESERVED) m->top = place + count;
    return HANDLE(place, count);
}

INLINE V copied(Machine *m, V place, V count) {
    V made = new_list(m, count);
    copy_cells(ITEMS(made), m->heap + place, count);
    return made;
}

/* Gives back all the room above `base` that a list of scalars does not need. */
INLINE V settled(Machine *m, V base, V list) {
    V place = PLACE(list), length = LENGTH(list);
    if (place < base || place >= POOL) return list;
    if (place >= base + length + SLACK) copy_cells(m->heap + base, m->heap + place, length), place = base;
    m->top = place + length;
    return HANDLE(place, length);
}

INLINE V extend(Machine *m, V place, V count, V more) {
    WITHIN(count + LENGTH(more), 0, LONGEST);
    copy_cells(m->heap + place + count, ITEMS(more), LENGTH(more));
    return count + LENGTH(more);
}

/* The start of a list with room for more. The newest list grows where it is. */
INLINE V with_room(Machine *m, V list, V more) {
    V length = LENGTH(list), place = PLACE(list);
    WITHIN(length + more, 0, LONGEST);
    if (place + length == m->top) return take_room(m, more) - length;
    V moved = take_room(m, length + more);
    copy_cells(m->heap + moved, m->heap + place, length);
    return moved;
}

OUTLINE V append(Machine *m, V list, V item) {
    V place = with_room(m, list, 1);
    m->heap[place + LENGTH(list)] = (Cell)item;
    return HANDLE(place, LENGTH(list) + 1);
}

OUTLINE V join(Machine *m, V first, V second) {
    V place = with_room(m, first, LENGTH(second));
    copy_cells(m->heap + place + LENGTH(first), ITEMS(second), LENGTH(second));
    return HANDLE(place, LENGTH(first) + LENGTH(second));
}

INLINE V end_of_slice(V end, V length) { return end < 0 ? most(end + length, 0) : least(end, length); }

INLINE V slice(V list, V start, V end) {
    start = end_of_slice(start, LENGTH(list)), end = end_of_slice(end, LENGTH(list));
    return HANDLE(PLACE(list) + start, most(end - start, 0));
}

INLINE V item_at(Machine *m, V list, V index) {
    index += index < 0 ? LENGTH(list) : 0;
    if ((uint64_t)index >= (uint64_t)LENGTH(list)) give_up(m);
    return ITEM(list, index);
}

OUTLINE V without_place(Machine *m, V list, V gone) {
    V length = LENGTH(list) - 1, place = take_room(m, length), done = 0;
    const Cell *from = ITEMS(list);
    Four lanes = {0, 1, 2, 3};
    do {
        Four early = lanes < (Cell)gone, late = lanes + 4 < (Cell)gone;
        Four first = (FOUR(from + done) & early) | (FOUR(from + done + 1) & ~early);
        Four second = (FOUR(from + done + 4) & late) | (FOUR(from + done + 5) & ~late);
        FOUR(m->heap + place + done) = first, FOUR(m->heap + place + done + 4) = second;
        lanes += 8;
    } while ((done += 8) < length);
    return HANDLE(place, length);
}

OUTLINE V copies(Machine *m, V list, V count) {
    V length = LENGTH(list);
    WITHIN(count, INT32_MIN, INT32_MAX);
    V made = new_list(m, length * most(count, 0));
    for (V done = 0; done < LENGTH(made); done += length)
        for (V i = 0; i < length; i++) ITEM(made, done + i) = ITEM(list, i);
    return made;
}

OUTLINE V range(Machine *m, V counting, V start, V end) {
    if (start >= 0 && end >= 0 && end <= LENGTH(counting)) return slice(counting, start, end);
    V made = new_list(m, most(end - start, 0));
    for (V i = 0; i < LENGTH(made); i++) ITEM(made, i) = (Cell)(start + i);
    return made;
}

OUTLINE V reversed(Machine *m, V list) {
    V length = LENGTH(list), made = new_list(m, length);
    for (V i = 0; i < length; i++) ITEM(made, i) = ITEM(list, length - 1 - i);
    return made;
}

/* Looking through lists */

/* A bit for each of eight cells that is the item. */
INLINE unsigned matches(const Cell *cells, V item) {
    Four first = FOUR(cells) == (Cell)item, second = FOUR(cells + 4) == (Cell)item;
#ifdef __SSE__
    typedef float Floats __attribute__((vector_size(16)));
    return (unsigned)(__builtin_ia32_movmskps((Floats)first) | __builtin_ia32_movmskps((Floats)second) << 4);
#else
    Four bits = (first & (Four){1, 2, 4, 8}) | (second & (Four){16, 32, 64, 128});
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

/* How long it takes depends on the length alone, which is easier to predict than the place. */
static __attribute__((noinline, pure)) V find(const Machine *m, V list, V item) {
    if (LENGTH(list) <= 16) {
        V place = __builtin_ctz(matches(ITEMS(list), item) | matches(ITEMS(list) + 8, item) << 8 | 1 << 16);
        return place < LENGTH(list) ? place : -1;
    }
    for (V start = 0, length = LENGTH(list); start < length; start += 56) {
        V count = least(length - start, 56);
        uint64_t found = 0;
        for (V i = 0; i < count; i += 8) found |= (uint64_t)matches(ITEMS(list) + start + i, item) << i;
        V place = __builtin_ctzll(found | (uint64_t)1 << count);
        if (place < count) return start + place;
    }
    return -1;
}

INLINE V holds(const Machine *m, V list, V item) {
    if (LENGTH(list) > 8) return find(m, list, item) >= 0;
    return (matches(ITEMS(list), item) & ((1u << LENGTH(list)) - 1)) != 0;
}

typedef struct { /* The small items of a list. It is good within one function's call. */
    V list;
    uint8_t marks[SET_SIZE + 1];
} Set;

OUTLINE void fill_set(const Machine *m, Set *set, V list) {
    __builtin_memset(set->marks, 0, sizeof set->marks);
    for (V i = 0; i < LENGTH(list); i++) set->marks[least((uint32_t)ITEM(list, i), SET_SIZE)] = 1;
    set->list = list;
}

/* For a loop that asks the same list again and again. The item is below SET_SIZE. */
INLINE V in_set(const Machine *m, Set *set, V list, V item) {
    if (RARE(set->list != list)) fill_set(m, set, list);
    return set->marks[item];
}
#define IS_MARKED(set, list, item) in_set(m, &set, list, item)

static __attribute__((noinline, pure)) V count(const Machine *m, V list, V item) {
    Four lanes = {0, 1, 2, 3}, found = {0};
    V done = 0;
    do {
        found -= (FOUR(ITEMS(list) + done) == (Cell)item) & (lanes < (Cell)LENGTH(list));
        found -= (FOUR(ITEMS(list) + done + 4) == (Cell)item) & (lanes + 4 < (Cell)LENGTH(list));
        lanes += 8;
    } while ((done += 8) < LENGTH(list));
    return found[0] + found[1] + found[2] + found[3];
}

/* Adds to a growing list the numbers, counting from `first`, of those slots that hold the value,
   or with `others` of those that do not. It takes four slots at a time. */
OUTLINE V add_matching(Machine *m, V place, V length, const Cell *slots, V count, V value, int others, V first) {
    static const Four set_bits[16] = {
        {0}, {0}, {1}, {0, 1}, {2}, {0, 2}, {1, 2}, {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3},
    };
    static const uint8_t how_many[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    WITHIN(length + count, 0, LONGEST);
    Cell *start = m->heap + place, *end = start + length;
    Four numbers = (Four){0} + (Cell)first;
    V done = 0;
    for (unsigned flip = others ? 255 : 0; done + 8 <= count; done += 8, numbers += 8) {
        unsigned found = matches(slots + done, value) ^ flip;
        FOUR(end) = numbers + set_bits[found & 15], end += how_many[found & 15];
        FOUR(end) = numbers + 4 + set_bits[found >> 4], end += how_many[found >> 4];
    }
    for (; done < count; done++) *end = (Cell)(first + done), end += (slots[done] == value) != others;
    return end - start;
}

INLINE V add_if_new(Machine *m, V place, V length, V item) {
    WITHIN(length, 0, LONGEST - 1);
    V seen = 0;
    for (V i = 0; i < length; i++) seen |= m->heap[place + i] == item;
    m->heap[place + length] = (Cell)item;
    return length + !seen;
}

/* Equal fixed texts share a handle. Only Python can tell what other texts say. */
static V same(Machine *m, V a, V b, int kind) {
    if (a == b || kind == SCALAR) return a == b;
    if (kind == RECORD && (PLACE(a) < POOL || PLACE(b) < POOL)) give_up(m);
    if (kind == RECORD || LENGTH(a) != LENGTH(b)) return 0;
    for (V i = 0; i < LENGTH(a); i++)
        if (!same(m, ITEM(a, i), ITEM(b, i), kind - LIST_OF)) return 0;
    return 1;
}

/* Negative, zero or positive. */
static V order(Machine *m, V a, V b, int kind) {
    if (kind == SCALAR) return a - b;
    if (kind == RECORD) give_up(m);
    for (V i = 0, shared = least(LENGTH(a), LENGTH(b)); i < shared; i++) {
        V x = ITEM(a, i), y = ITEM(b, i), found = kind == LIST_OF ? x - y : order(m, x, y, kind - LIST_OF);
        if (found) return found;
    }
    return LENGTH(a) - LENGTH(b);
}

OUTLINE V find_same(Machine *m, V list, V item, int kind) {
    for (V i = 0; i < LENGTH(list); i++)
        if (same(m, ITEM(list, i), item, kind)) return i;
    return -1;
}

OUTLINE V count_same(Machine *m, V list, V item, int kind) {
    V found = 0;
    for (V i = 0; i < LENGTH(list); i++) found += same(m, ITEM(list, i), item, kind);
    return found;
}

static V bulk(Machine *m, V list, int kind) {
    V items = LENGTH(list);
    for (V i = 0; kind >= 2 * LIST_OF && i < LENGTH(list) && items <= LIST_ITEMS; i++)
        items += bulk(m, ITEM(list, i), kind - LIST_OF);
    return items;
}

/* The first of the greatest items, or with a sign of -1 of the least. */
INLINE V best(Machine *m, V list, int kind, int sign) {
    V found = item_at(m, list, 0);
    for (V i = 1; i < LENGTH(list); i++) {
        V item = ITEM(list, i);
        if (kind == SCALAR) found = sign > 0 ? most(found, item) : least(found, item);
        else if (sign * order(m, item, found, kind) > 0) found = item;
    }
    return found;
}

/* Adds to a list, in room that has been taken, the items that it lacks. Small ones get a stamp. */
static V add_new_items(Machine *m, V place, V kept, V items, int kind) {
    const Cell *item = ITEMS(items), *end = item + LENGTH(items);
    for (uint64_t stamp = m->stamp; item < end; item++) {
        V one = m->heap[place + kept] = *item;
        if (RARE(kind != SCALAR || (uint64_t)one >= STAMPED)) {
            V so_far = HANDLE(place, kept);
            kept += (kind == SCALAR ? find(m, so_far, one) : find_same(m, so_far, one, kind)) < 0;
            worked(m, kept / 16);
        } else {
            kept += m->stamps[one] != stamp;
            m->stamps[one] = stamp;
        }
    }
    m->top = place + kept;
    return HANDLE(place, kept);
}

OUTLINE V unique(Machine *m, V list, int kind) {
    m->stamp++;
    return add_new_items(m, take_room(m, LENGTH(list) + 1), 0, list, kind);
}

typedef struct { /* The list whose items have this stamp. It is good within one function's call. */
    V list;
    uint64_t stamp;
} Stamped;

/* `unique` of a join of scalars. A search that gathers rows goes through each only once. */
OUTLINE V gathered(Machine *m, V found, V more, Stamped *last) {
    if (found != last->list || m->stamp != last->stamp) found = unique(m, found, SCALAR);
    V place = with_room(m, found, LENGTH(more));
    *last = (Stamped){add_new_items(m, place, LENGTH(found), more, SCALAR), m->stamp};
    return last->list;
}

static int holds_none(Machine *m, V list, int kind) {
    if (kind <= LIST_OF) return kind == LIST_OF ? holds(m, list, NONE) : list == NONE;
    for (V i = 0; i < LENGTH(list); i++)
        if (holds_none(m, ITEM(list, i), kind - LIST_OF)) return 1;
    return 0;
}

/* Equal keys keep their order. Keys that may be none cannot be compared if they are. */
OUTLINE V sorted(Machine *m, V list, V keys, int kind, int optional) {
    V length = LENGTH(list);
    if (length != LENGTH(keys) || (optional && holds_none(m, keys, kind + LIST_OF))) give_up(m);
    const Cell *key = ITEMS(keys);
    V rising = 1;
    while (kind == SCALAR && rising < length && key[rising - 1] <= key[rising]) rising++;
    if (rising >= length) return list;
    V made = new_list(m, length), top = m->top;
    if (kind == SCALAR && length <= 64) { /* Counting what goes first needs no branch. */
        for (V i = 0; i < length; i++) {
            Four lanes = {0, 1, 2, 3}, ahead = {0};
            for (V j = 0; j < length; j += 4, lanes += 4) {
                Four tied = (FOUR(key + j) == key[i]) & (lanes < (Cell)i);
                ahead -= ((FOUR(key + j) < key[i]) | tied) & (lanes < (Cell)length);
            }
            ITEM(made, ahead[0] + ahead[1] + ahead[2] + ahead[3]) = ITEM(list, i);
        }
        return made;
    }
    Cell *from = m->heap + take_room(m, length), *to = m->heap + take_room(m, length), *spare;
    for (V i = 0; i < length; i++) from[i] = (Cell)i;
    for (V run = 1; run < length; run *= 2, spare = from, from = to, to = spare)
        for (V start = 0; start < length; start += 2 * run) {
            V middle = least(start + run, length), end = least(middle + run, length);
            for (V i = start, a = start, b = middle; i < end; i++) {
                int first = b == end || (a < middle && order(m, key[from[a]], key[from[b]], kind) <= 0);
                to[i] = from[first ? a++ : b++];
            }
        }
    for (V i = 0; i < length; i++) ITEM(made, i) = ITEM(list, from[i]);
    m->top = top;
    return made;
}

/* Maps: `links` has a list of rows for each row. */

enum { MARKED = 1, SEEN = 2 };

INLINE V row_in(Machine *m, V rows, V index, V links) {
    V row = ITEM(rows, index);
    if ((uint64_t)row >= (uint64_t)LENGTH(links)) give_up(m);
    return row;
}

/* Marks some rows, and lists the starts, once each. Gives how many those are. */
static V begin_walk(Machine *m, V starts, V marked, V links, uint8_t *marks, Cell *frontier) {
    V count = 0;
    __builtin_memset(marks, 0, (uint64_t)LENGTH(links));
    for (V i = 0; i < LENGTH(marked); i++) marks[row_in(m, marked, i, links)] = MARKED;
    for (V i = 0; i < LENGTH(starts); i++) {
        V row = frontier[count] = (Cell)row_in(m, starts, i, links);
        count += marks[row] < SEEN;
        marks[row] |= SEEN;
    }
    return count;
}

OUTLINE V reach(Machine *m, V starts, V through, V links) {
    uint8_t marks[LONGEST + 1];
    Cell frontier[LONGEST + 1];
    V waiting = begin_walk(m, starts, through, links, marks, frontier), found = 0;
    V place = take_room(m, LENGTH(links) + 1);
    for (V next = 0; next < waiting; next++) {
        V linked = ITEM(links, frontier[next]);
        for (V i = 0; i < LENGTH(linked); i++) {
            V row = row_in(m, linked, i, links), mark = marks[row];
            m->heap[place + found] = frontier[waiting] = (Cell)row;
            found += mark < SEEN, waiting += mark == MARKED;
            marks[row] = SEEN;
        }
    }
    m->top = place + found;
    return HANDLE(place, found);
}

OUTLINE V distance(Machine *m, V starts, V goals, V links) {
    uint8_t marks[LONGEST + 1];
    Cell frontier[LONGEST + 1];
    V waiting = begin_walk(m, starts, goals, links, marks, frontier);
    for (V next = 0, steps = 0, level_ends = waiting; next < waiting; next++) {
        if (next == level_ends) steps++, level_ends = waiting;
        if (marks[frontier[next]] & MARKED) return steps;
        V linked = ITEM(links, frontier[next]);
        for (V i = 0; i < LENGTH(linked); i++) {
            V row = frontier[waiting] = (Cell)row_in(m, linked, i, links);
            waiting += marks[row] < SEEN;
            marks[row] |= SEEN;
        }
    }
    return UNREACHABLE;
}

/* Fuel and earlier states */

/* As `refund` in compiler/layout.py. */
OUTLINE void refund(Machine *m, V slots, V overcharge) {
    V longest = 0;
    for (V i = 0; i < LENGTH(slots); i++) longest = most(longest, LENGTH(SLOT(ITEM(slots, i))));
    m->fuel += floored(overcharge * most(PRICED_ITEMS - longest, 0), PRICED_ITEMS) - LENGTH(slots) / 20;
}

/* A record too long for its handle to tell its length. */
OUTLINE V snapshot(Machine *m) {
    V place = take_room(m, 1 + SLOTS);
    m->heap[place] = EARLIER_STATE;
    __builtin_memcpy(m->heap + place + 1, m->now.slots, sizeof(Cell) * SLOTS);
    return HANDLE(place, 1);
}

INLINE void check_earlier(Machine *m, V earlier) {
    if (PLACE(earlier) >= POOL - SLOTS || ITEM(earlier, 0) != EARLIER_STATE) give_up(m);
}

/* Changes places with an earlier state, which cannot be read as one until it is changed back. */
OUTLINE void exchange(Machine *m, V earlier) {
    Cell held[SLOTS];
    ITEM(earlier, 0) = ~ITEM(earlier, 0);
    __builtin_memcpy(held, ITEMS(earlier) + 1, sizeof held);
    __builtin_memcpy(ITEMS(earlier) + 1, m->now.slots, sizeof held);
    __builtin_memcpy(m->now.slots, held, sizeof held);
}
