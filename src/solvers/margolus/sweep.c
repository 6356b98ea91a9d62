#include "solvers/margolus/sweep.h"

#include "base/arithmetic.h"

#include <string.h>

/* The fewest chunks that are worth waking a worker for. */
enum { STRIPE_GRAIN = 24 };

static struct margolus_tile tile_of(const struct margolus *automaton, const int position[3],
                                    bool is_calm)
{
    const struct margolus_grid *grid = &automaton->grid;
    int x = position[0] * MARGOLUS_CHUNK_WIDTH - automaton->shift[0];
    int y = position[1] * MARGOLUS_CHUNK_HEIGHT - automaton->shift[1];
    return (struct margolus_tile){
        .cells = margolus_grid_at(grid, x, y),
        .pitch = grid->pitch,
        .x = x,
        .y = y,
        .strips = min_int(divide_up(grid->height - y, 2), MARGOLUS_CHUNK_STRIPS),
        .blocks = min_int(divide_up(grid->width - x, 2), MARGOLUS_STRIP_BLOCKS),
        .step_hash = automaton->step_hash,
        .mobility = is_calm ? &automaton->tables.calm_mobility : &automaton->tables.mobility,
    };
}

/* In the next step one outer column and one outer row of this tile belong to other chunks. */
static void wake_neighbours(struct margolus *automaton, const int position[3],
                            const struct margolus_activity *activity)
{
    struct chunks *chunks = &automaton->grid.chunks;
    int x = position[0] + (automaton->shift[0] ? -1 : 1);
    int y = position[1] + (automaton->shift[1] ? -1 : 1);
    uint64_t column = UINT64_C(1) << (automaton->shift[0] ? 0 : MARGOLUS_STRIP_BLOCKS - 1);
    uint64_t row = activity->changed[automaton->shift[1] ? 0 : MARGOLUS_CHUNK_STRIPS - 1];
    uint64_t all = 0;
    for (int strip = 0; strip < MARGOLUS_CHUNK_STRIPS; strip++)
        all |= activity->changed[strip];

    if (all & column)
        chunks_keep_at(chunks, x, position[1]);
    if (row)
        chunks_keep_at(chunks, position[0], y);
    if (row & column)
        chunks_keep_at(chunks, x, y);
}

/* A chunk sleeps once nothing was possible, whatever the draws, in either partition. */
static void sweep_chunk(struct margolus *automaton, int chunk, struct margolus_sweep_result *result)
{
    struct margolus_grid *grid = &automaton->grid;
    int position[3];
    chunks_position(&grid->chunks, chunk, position);
    struct margolus_chunk_flags *flags = &grid->flags[chunk];
    bool is_calm = automaton->glide_steps && !flags->glide_steps_left;
    struct margolus_tile tile = tile_of(automaton, position, is_calm);
    struct margolus_activity activity;
    memset(&activity, 0, offsetof(struct margolus_activity, candidates));
    const struct margolus_observer *observer = &automaton->observer;
    struct margolus_swaps swaps;
    if (observer->tile_moved)
        memset(&swaps, 0, sizeof swaps);
    automaton->move(&automaton->tables, &tile, &activity, observer->tile_moved ? &swaps : NULL);
    if (activity.unsettled)
        flags->glide_steps_left = automaton->glide_steps;
    else if (flags->glide_steps_left)
        flags->glide_steps_left--;
    if (observer->tile_moved)
        observer->tile_moved(observer->context, &tile, &swaps, &activity, &result->deferred);
    margolus_react(&automaton->tables, grid, observer, &tile, &activity, &result->deferred);

    bool is_active = activity.unsettled || activity.gliding || flags->glide_steps_left;
    if (is_active || flags->stays_awake)
        chunks_keep(&grid->chunks, chunk);
    flags->stays_awake = is_active;
    wake_neighbours(automaton, position, &activity);
    result->unsettled |= activity.unsettled;
    result->gliding |= activity.gliding;
}

static void clear_result(struct margolus_sweep_result *result)
{
    result->deferred.mass_gained = 0;
    result->deferred.blast_count = 0;
    result->deferred.failed = result->unsettled = result->gliding = false;
}

static void sweep_stripe(void *context, const struct stripe *stripe)
{
    struct margolus *automaton = context;
    STRIPE_EACH (chunk, &automaton->grid.chunks, stripe) {
        sweep_chunk(automaton, chunk, &automaton->stripes[stripe->index]);
    }
}

static void merge_result(struct margolus_sweep_result *total, struct margolus_sweep_result *part)
{
    total->unsettled |= part->unsettled;
    total->gliding |= part->gliding;
    total->deferred.mass_gained += part->deferred.mass_gained;
    total->deferred.failed |= part->deferred.failed;
    for (size_t index = 0; index < part->deferred.blast_count; index++)
        margolus_defer_blast(&total->deferred, part->deferred.blasts[index]);
    clear_result(part);
}

void margolus_sweep_run(struct margolus *automaton, uint64_t step)
{
    /* At a given cell the blocks let a grain topple only one way. The seed decides which, so that
     * no scene leans the same way for all seeds. */
    automaton->shift[0] = (int)((step ^ hash_mix(0, automaton->seed)) & 1);
    automaton->shift[1] = (int)(step & 1);
    automaton->step_hash = hash_mix(hash_mix(1, automaton->seed), step);

    struct chunks *chunks = &automaton->grid.chunks;
    struct margolus_sweep_result *total = &automaton->total;
    clear_result(total);
    margolus_grid_write_border(&automaton->grid);
    chunks_run(chunks, automaton->pool, STRIPE_GRAIN, sweep_stripe, automaton);
    for (int stripe = 0; stripe < chunks->stripe_count; stripe++)
        merge_result(total, &automaton->stripes[stripe]);
    chunks_commit(chunks);
}
