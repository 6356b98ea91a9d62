#include "solvers/margolus/sweep.h"

#include "base/arithmetic.h"

#include <stdlib.h>
#include <string.h>

/* The fewest chunks that are worth waking a worker for. */
enum { STRIPE_GRAIN = 24 };

static struct margolus_tile tile_of(const struct margolus_sweep *sweep, const int position[3])
{
    const struct margolus_grid *grid = sweep->grid;
    int x = position[0] * MARGOLUS_CHUNK_WIDTH - sweep->shift[0];
    int y = position[1] * MARGOLUS_CHUNK_HEIGHT - sweep->shift[1];
    return (struct margolus_tile){
        .cells = margolus_grid_at(grid, x, y),
        .pitch = grid->pitch,
        .x = x,
        .y = y,
        .strips = min_int(divide_up(grid->height - y, 2), MARGOLUS_CHUNK_STRIPS),
        .blocks = min_int(divide_up(grid->width - x, 2), MARGOLUS_STRIP_BLOCKS),
        .step_hash = sweep->step_hash,
    };
}

static void keep_if_inside(struct chunks *chunks, int x, int y)
{
    if (x >= 0 && x < chunks->count[0] && y >= 0 && y < chunks->count[1])
        chunks_keep(chunks, chunks_at(chunks, x, y, 0));
}

/* In the next step one outer column and one outer row of this tile belong to other chunks. */
static void wake_neighbours(const struct margolus_sweep *sweep, const int position[3],
                            const struct margolus_activity *activity)
{
    struct chunks *chunks = &sweep->grid->chunks;
    int x = position[0] + (sweep->shift[0] ? -1 : 1), y = position[1] + (sweep->shift[1] ? -1 : 1);
    uint64_t column = UINT64_C(1) << (sweep->shift[0] ? 0 : MARGOLUS_STRIP_BLOCKS - 1);
    uint64_t row = activity->changed[sweep->shift[1] ? 0 : MARGOLUS_CHUNK_STRIPS - 1];
    uint64_t all = 0;
    for (int strip = 0; strip < MARGOLUS_CHUNK_STRIPS; strip++)
        all |= activity->changed[strip];

    if (all & column)
        keep_if_inside(chunks, x, position[1]);
    if (row)
        keep_if_inside(chunks, position[0], y);
    if (row & column)
        keep_if_inside(chunks, x, y);
}

/* A chunk sleeps once nothing was possible, whatever the dice, under either cut of the blocks. */
static void sweep_chunk(const struct margolus_sweep *sweep, int chunk,
                        struct margolus_sweep_result *result)
{
    struct margolus_grid *grid = sweep->grid;
    int position[3];
    chunks_position(&grid->chunks, chunk, position);
    struct margolus_tile tile = tile_of(sweep, position);
    struct margolus_activity activity;
    memset(&activity, 0, offsetof(struct margolus_activity, candidates));
    if (sweep->observer->tile_moved) {
        struct margolus_swaps swaps = {0};
        sweep->move(sweep->tables, &tile, &activity, &swaps);
        sweep->observer->tile_moved(sweep->observer->context, &tile, &swaps, &activity);
    } else {
        sweep->move(sweep->tables, &tile, &activity, NULL);
    }
    margolus_react(sweep->tables, grid, &tile, &activity, &result->deferred);

    bool is_active = activity.unsettled || activity.gliding;
    if (is_active || grid->flags[chunk].stays_awake)
        chunks_keep(&grid->chunks, chunk);
    grid->flags[chunk].stays_awake = is_active;
    wake_neighbours(sweep, position, &activity);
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
    struct margolus_sweep *sweep = context;
    STRIPE_EACH (chunk, &sweep->grid->chunks, stripe) {
        sweep_chunk(sweep, chunk, &sweep->results[stripe->index]);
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

void margolus_sweep_run(struct margolus_sweep *sweep, uint64_t step)
{
    /* At a given cell the blocks let a grain topple only one way. The seed decides which, so that
     * no scene leans the same way for all seeds. */
    sweep->shift[0] = (int)((step ^ hash_mix(0, sweep->seed)) & 1);
    sweep->shift[1] = (int)(step & 1);
    sweep->step_hash = hash_mix(hash_mix(1, sweep->seed), step);

    struct chunks *chunks = &sweep->grid->chunks;
    struct margolus_sweep_result *total = &sweep->results[0];
    clear_result(total);
    margolus_grid_write_border(sweep->grid);
    chunks_run(chunks, sweep->pool, STRIPE_GRAIN, sweep_stripe, sweep);
    for (int stripe = 1; stripe < chunks->stripe_count; stripe++)
        merge_result(total, &sweep->results[stripe]);
    chunks_commit(chunks);
}

void margolus_sweep_free(struct margolus_sweep *sweep)
{
    for (int stripe = 0; stripe < POOL_THREAD_LIMIT; stripe++)
        free(sweep->results[stripe].deferred.blasts);
}
