/* The momentum rule of scalar.c on vectors, in one pass over memory.
 *
 * The pass climbs a run of chunks row by row as a pipeline: it finds the pushes of one row, the
 * grants of the row below that, and the new cells of the row below that. What a stage leaves for
 * the next waits in a column, which stays in the nearest cache. The pass starts two rows and one
 * vector outside the run, so it needs nothing from the passes over its neighbours. */
#include "base/arithmetic.h"
#include "base/vector_int.h"
#include "solvers/water/rule.h"

enum {
    CHUNK_COLUMNS = WATER_CHUNK_SIDE / VECTOR_LANES,
    CACHE_LINE = 64,
    LAG = 2,   /* rows between the first stage and the last */
    AHEAD = 2, /* rows fetched early: the processor does not foresee so many streams */
};

_Static_assert((int)VECTOR_LANES >= (int)WATER_REACH, "one vector is enough of a margin");

/* What a face asks for, in the direction of its flux and against it. One of the two is zero. */
struct wish {
    vint ahead, back;
};

/* A column is one vector wide. */
struct column {
    vint sideways, up_push, room, fall_wish; /* from the first stage */
    vint bears, borne;                       /* also from the first; true where negative */
    vint left, side, up, down_flux;          /* from the second */
    vint motion;                             /* from the third: not zero where it is moving */
    vint ceiling;                            /* WATER_MOST_MASS, or 0 beside the world */
};

/* What each stage found in the column to the left. */
struct carry {
    vint old_flux, left_wish, new_flux;
};

struct constants {
    vint flow, full_push, most_suction, weight, damping;
};

VECTOR_INLINE struct wish wish_for(const struct constants *rule, vint flux, vint push,
                                   vint room_behind, vint room_ahead)
{
    vint urge = flux * (1 << WATER_PUSH_SHIFT) + push;
    vint size = vint_min(vint_abs(urge) >> WATER_PUSH_SHIFT,
                         vint_select_negative(urge, room_behind, room_ahead));
    size = size - WATER_FRICTION - ((size * rule->damping) >> WATER_DAMPING_SHIFT);
    size = vint_positive(size);
    vint back = vint_select_negative(urge, size, vint_splat(0));
    return (struct wish){size - back, back};
}

/* The first stage. `open` is zero above and below the world. Returns the wish of the cells below to
 * rise. */
VECTOR_INLINE vint find_pushes(const struct constants *rule, const struct water_row *row, int slot,
                               vint open, struct column *column, struct carry *carry)
{
    vint mass = vint_load(row->mass + slot);
    vint side = vint_load(row->side + slot), right = side >> 1;
    vint down = vint_load(row->down + slot);
    vint filling =
        vint_previous(carry->old_flux, right) - right + vint_load(row[1].down + slot) - down;
    carry->old_flux = right;

    vint load = rule->flow * mass;
    vint fill = vint_min(load, rule->full_push);
    vint pressure = load - fill + filling;
    vint weight = (fill * rule->weight) >> WATER_WEIGHT_SHIFT;
    vint room = vint_select_negative(mass, vint_splat(0),
                                     ((column->ceiling & open) - mass) >> WATER_ROOM_SHIFT);

    struct wish wish =
        wish_for(rule, down, pressure + weight - column->up_push, room, column->room);
    column->fall_wish = wish.ahead;
    column->borne = column->bears;
    column->bears = -(side & 1) | (room - 1);
    column->sideways = vint_select_negative(column->borne, pressure + (fill >> 1), pressure);
    column->up_push = pressure - vint_min(rule->full_push - fill, rule->most_suction);
    column->room = room;
    return wish.back;
}

/* The second stage. `before` is the column as the last row left it. */
VECTOR_INLINE void make_grants(const struct constants *rule, const struct water_row *row, int slot,
                               vint rise_wish, const struct column *before, struct column *column,
                               struct carry *carry)
{
    vint push = before->sideways - vint_next(before->sideways, column[1].sideways);
    struct wish wish = wish_for(rule, vint_load(row->side + slot) >> 1, push, before->room,
                                vint_next(before->room, column[1].room));

    vint mass = vint_positive(vint_load(row->mass + slot));
    vint down = vint_min(before->fall_wish, mass);
    vint rest = mass - down;
    column->left = vint_min(vint_previous(carry->left_wish, wish.back), rest >> 1);
    vint right = vint_min(wish.ahead, rest >> 1);
    rest -= column->left + right;
    vint bearing = (before->borne & (WATER_BEARING_MASS - 1 - mass)) >> 31;
    column->side = 2 * right - bearing;
    column->up = vint_min(vint_min(rise_wish, vint_positive(mass - WATER_FULL)), rest);
    column->down_flux = down - before->up;
    carry->left_wish = wish.back;
}

/* The third stage. With `to` NULL it only passes its flux on. */
VECTOR_INLINE void move_water(const struct water_row *row, struct water_row *to, int slot,
                              const struct column *before, struct column *column,
                              struct carry *carry)
{
    vint side = before->side - 2 * vint_next(before->left, column[1].left);
    vint right = side >> 1, down = before->down_flux;
    if (to) {
        vint inflow = vint_previous(carry->new_flux, right) - right + column->down_flux - down;
        vint_store(to->mass + slot, vint_load(row->mass + slot) + inflow);
        vint_store(to->side + slot, side);
        vint_store(to->down + slot, down);
        column->motion |=
            right | down | (side ^ vint_load(row->side + slot)) | vint_load(row->down + slot);
    }
    carry->new_flux = right;
}

/* `row` is that of the first stage, and `to` receives that of the third. */
VECTOR_INLINE void advance(const struct constants *rule, const struct water_row *row,
                           struct water_row *to, int slot, vint open, struct column *column,
                           struct carry *carry)
{
    struct column before = *column;
    vint rise_wish = find_pushes(rule, row, slot, open, column, carry);
    make_grants(rule, row - 1, slot, rise_wish, &before, column, carry);
    move_water(to ? row - LAG : row, to, slot, &before, column, carry);
}

VECTOR_INLINE void prefetch(const struct water_row *row)
{
#pragma GCC unroll 8
    for (size_t offset = 0; offset < sizeof *row; offset += CACHE_LINE)
        __builtin_prefetch((const char *)row + offset);
}

VECTOR_INLINE void sweep_row(const struct constants *rule, const struct water_run *run, int y,
                             bool writes, struct column *column)
{
    ptrdiff_t strip = run->from->strip_rows;
    const struct water_row *row = water_row_at(run->from, run->x, y);
    struct water_row *to = writes ? water_row_at(run->to, run->x, y - LAG) : NULL;
    vint open = vint_splat(y >= 0 && y < run->from->height ? -1 : 0);
    struct carry carry = {0};
    int count = run->count;

    advance(rule, row - strip, NULL, WATER_CHUNK_SIDE - VECTOR_LANES, open, column++, &carry);
    for (int chunk = 0; chunk < count; chunk++) {
        prefetch(row + chunk * strip + AHEAD + 1);
        if (writes)
            prefetch(to + chunk * strip + AHEAD);
        for (int slot = 0; slot < WATER_CHUNK_SIDE; slot += VECTOR_LANES)
            advance(rule, row + chunk * strip, writes ? to + chunk * strip : NULL, slot, open,
                    column++, &carry);
    }
    advance(rule, row + count * strip, NULL, 0, open, column, &carry);
}

unsigned VECTOR_NAME(water_step_vector)(const struct water_rule *rule, const struct water_run *run)
{
    /* The run's own columns, a margin on each side, and one for the right margin to look at. */
    struct column columns[WATER_RUN_LIMIT * CHUNK_COLUMNS + 3];
    int own = run->count * CHUNK_COLUMNS;
    for (int i = 0; i < own + 3; i++) {
        vint x = vint_lane_numbers() + run->x + (i - 1) * VECTOR_LANES;
        columns[i] =
            (struct column){.ceiling = (x >= 0) & (x < run->from->width) & WATER_MOST_MASS};
    }

    struct constants constants = {
        .flow = vint_splat(rule->flow),
        .full_push = vint_splat(rule->flow * WATER_FULL),
        .most_suction = vint_splat(rule->flow * WATER_MOST_SUCTION),
        .weight = vint_splat(rule->weight),
        .damping = vint_splat(rule->damping),
    };
    int top = min_int(run->y + WATER_CHUNK_SIDE, run->from->height);
    for (int y = run->y - LAG; y < run->y + LAG; y++)
        sweep_row(&constants, run, y, false, columns);
    for (int y = run->y + LAG; y < top + LAG; y++)
        sweep_row(&constants, run, y, true, columns);

    unsigned moving = 0;
    for (int i = 0; i < own; i++)
        if (vint_any(columns[i + 1].motion))
            moving |= 1u << (i / CHUNK_COLUMNS);
    return moving;
}
