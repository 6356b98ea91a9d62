#include "solvers/sand/sweep.h"

#include "base/arithmetic.h"

#include <stdlib.h>
#include <string.h>

/* The fewest chunks that are worth waking a worker for. */
enum { STRIPE_GRAIN = 24 };

static struct sand_tile tile_of(const struct sand_sweep *sweep, const int position[3])
{
    const struct sand_grid *grid = sweep->grid;
    int x = position[0] * SAND_CHUNK_WIDTH - sweep->shift[0];
    int y = position[1] * SAND_CHUNK_HEIGHT - sweep->shift[1];
    return (struct sand_tile){
        .cells = sand_grid_at(grid, x, y),
        .pitch = grid->pitch,
        .x = x,
        .y = y,
        .strips = min_int(divide_up(grid->height - y, 2), SAND_CHUNK_STRIPS),
        .blocks = min_int(divide_up(grid->width - x, 2), SAND_STRIP_BLOCKS),
        .step_hash = sweep->step_hash,
    };
}

static void keep_if_inside(struct chunks *chunks, int x, int y)
{
    if (x >= 0 && x < chunks->count[0] && y >= 0 && y < chunks->count[1])
        chunks_keep(chunks, chunks_at(chunks, x, y, 0));
}

/* In the next step one outer column and one outer row of this tile belong to other chunks. */
static void wake_neighbours(const struct sand_sweep *sweep, const int position[3],
                            const struct sand_survey *survey)
{
    struct chunks *chunks = &sweep->grid->chunks;
    int x = position[0] + (sweep->shift[0] ? -1 : 1), y = position[1] + (sweep->shift[1] ? -1 : 1);
    uint64_t column = UINT64_C(1) << (sweep->shift[0] ? 0 : SAND_STRIP_BLOCKS - 1);
    uint64_t row = survey->changed[sweep->shift[1] ? 0 : SAND_CHUNK_STRIPS - 1];
    uint64_t all = 0;
    for (int strip = 0; strip < SAND_CHUNK_STRIPS; strip++)
        all |= survey->changed[strip];

    if (all & column)
        keep_if_inside(chunks, x, position[1]);
    if (row)
        keep_if_inside(chunks, position[0], y);
    if (row & column)
        keep_if_inside(chunks, x, y);
}

/* A chunk sleeps once nothing was possible, whatever the dice, under either cut of the blocks. */
static void sweep_chunk(const struct sand_sweep *sweep, int chunk, struct sand_findings *findings)
{
    struct sand_grid *grid = sweep->grid;
    int position[3];
    chunks_position(&grid->chunks, chunk, position);
    struct sand_tile tile = tile_of(sweep, position);
    struct sand_survey survey;
    memset(&survey, 0, offsetof(struct sand_survey, suspects));
    sweep->rule->move(sweep->laws, &tile, &survey);
    sand_react(sweep->laws, grid, &tile, &survey, &findings->aftermath);

    bool lively = survey.unsettled || survey.gliding;
    if (lively || grid->notes[chunk].lingers)
        chunks_keep(&grid->chunks, chunk);
    grid->notes[chunk].lingers = lively;
    wake_neighbours(sweep, position, &survey);
    findings->unsettled |= survey.unsettled;
    findings->gliding |= survey.gliding;
}

static void clear_findings(struct sand_findings *findings)
{
    findings->aftermath.mass_gained = 0;
    findings->aftermath.blast_count = 0;
    findings->aftermath.failed = findings->unsettled = findings->gliding = false;
}

static void sweep_stripe(void *context, const struct stripe *stripe)
{
    struct sand_sweep *sweep = context;
    STRIPE_EACH (chunk, &sweep->grid->chunks, stripe) {
        sweep_chunk(sweep, chunk, &sweep->findings[stripe->index]);
    }
}

static void absorb(struct sand_findings *total, struct sand_findings *part)
{
    total->unsettled |= part->unsettled;
    total->gliding |= part->gliding;
    total->aftermath.mass_gained += part->aftermath.mass_gained;
    total->aftermath.failed |= part->aftermath.failed;
    for (size_t index = 0; index < part->aftermath.blast_count; index++)
        sand_aftermath_add(&total->aftermath, part->aftermath.blasts[index]);
    clear_findings(part);
}

struct sand_findings *sand_sweep_run(struct sand_sweep *sweep, uint64_t step)
{
    /* At a given cell the blocks let a grain topple only one way. The seed decides which, so that
     * no scene leans the same way for all seeds. */
    sweep->shift[0] = (int)((step ^ hash_mix(0, sweep->seed)) & 1);
    sweep->shift[1] = (int)(step & 1);
    sweep->step_hash = hash_mix(hash_mix(1, sweep->seed), step);

    struct chunks *chunks = &sweep->grid->chunks;
    struct sand_findings *total = &sweep->findings[0];
    clear_findings(total);
    sand_grid_frame(sweep->grid);
    chunks_run(chunks, sweep->pool, STRIPE_GRAIN, sweep_stripe, sweep);
    for (int stripe = 1; stripe < chunks->stripe_count; stripe++)
        absorb(total, &sweep->findings[stripe]);
    chunks_commit(chunks);
    return total;
}

void sand_sweep_free(struct sand_sweep *sweep)
{
    for (int stripe = 0; stripe < POOL_THREAD_LIMIT; stripe++)
        free(sweep->findings[stripe].aftermath.blasts);
}
