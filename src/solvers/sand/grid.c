#include "solvers/sand/grid.h"

#include "base/arithmetic.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* One cache line before each row holds the left wall. It also makes the pitch an odd number of
 * lines, so that the rows of a chunk do not compete for the same cache sets. */
enum { MARGIN = 64 };

/* With the frame, and a margin into which the vector rule prefetches. */
static size_t row_count(const struct sand_grid *grid)
{
    return (size_t)grid->height + 4;
}

bool sand_grid_init(struct sand_grid *grid, const struct extent *extent, bool never_sleep,
                    struct error *error)
{
    grid->width = extent->size[AXIS_X];
    grid->height = extent->size[AXIS_Y];
    const int corners[3] = {grid->width + 1, grid->height + 1, 1};
    const int side[3] = {SAND_CHUNK_WIDTH, SAND_CHUNK_HEIGHT, 1};
    grid->pitch = MARGIN + divide_up(corners[AXIS_X], SAND_CHUNK_WIDTH) * SAND_CHUNK_WIDTH;
    if (!extent_check_memory(extent, (double)grid->pitch / grid->width, error) ||
        !chunks_init(&grid->chunks, corners, side, never_sleep, error))
        return false;

    grid->notes = memory_new((size_t)grid->chunks.total, sizeof *grid->notes, error);
    grid->memory = grid->notes ? memory_map(row_count(grid), (size_t)grid->pitch, error) : NULL;
    if (!grid->memory)
        return false;
    grid->cells = grid->memory + grid->pitch + MARGIN;
    return true;
}

void sand_grid_free(struct sand_grid *grid)
{
    memory_unmap(grid->memory, row_count(grid), (size_t)grid->pitch);
    free(grid->notes);
    chunks_free(&grid->chunks);
}

void sand_grid_clear(struct sand_grid *grid)
{
    memory_wipe(grid->memory, row_count(grid), (size_t)grid->pitch);
    memset(grid->notes, 0, (size_t)grid->chunks.total * sizeof *grid->notes);
    grid->framed_count = 0;
    chunks_reset(&grid->chunks);
}

static void disturb_chunk(struct sand_grid *grid, int chunk)
{
    if (!chunk_list_has(&grid->chunks.awake, chunk))
        chunks_wake(&grid->chunks, chunk);
    grid->notes[chunk].lingers = true;
}

void sand_grid_disturb(struct sand_grid *grid, struct region region)
{
    for (int y = region.low[1] / SAND_CHUNK_HEIGHT; y <= region.high[1] / SAND_CHUNK_HEIGHT; y++)
        for (int x = region.low[0] / SAND_CHUNK_WIDTH; x <= region.high[0] / SAND_CHUNK_WIDTH; x++)
            disturb_chunk(grid, chunks_at(&grid->chunks, x, y, 0));
}

void sand_grid_disturb_used(struct sand_grid *grid)
{
    CHUNK_LIST_EACH (chunk, &grid->chunks.used) {
        disturb_chunk(grid, chunk);
    }
}

void sand_grid_put(struct sand_grid *grid, int x, int y, uint8_t cell)
{
    *sand_grid_at(grid, x, y) = cell;
    sand_grid_disturb(grid, (struct region){{x, y, 0}, {x + 1, y + 1, 1}});
}

/* Past the right wall, where strips overhang, the cells are held. */
static void frame_chunk(struct sand_grid *grid, int chunk)
{
    struct region region = sand_grid_region(grid, chunk);
    int left = region.low[0] - 1, right = region.low[0] + SAND_CHUNK_WIDTH;
    int top = min_int(region.low[1] + SAND_CHUNK_HEIGHT - 1, grid->height);
    for (int y = region.low[1] - 1; y <= top; y++) {
        if (y < 0 || y == grid->height)
            memset(sand_grid_at(grid, left, y), MATERIAL_WALL, (size_t)(region.high[0] - left));
        if (left < 0)
            *sand_grid_at(grid, left, y) = MATERIAL_WALL;
        if (right > grid->width) {
            memset(sand_grid_at(grid, grid->width, y), SAND_HELD, (size_t)(right - grid->width));
            *sand_grid_at(grid, grid->width, y) = MATERIAL_WALL;
        }
    }
}

void sand_grid_frame(struct sand_grid *grid)
{
    if (grid->framed_count == grid->chunks.used.count)
        return;
    CHUNK_LIST_EACH (chunk, &grid->chunks.awake) {
        if (!grid->notes[chunk].framed)
            frame_chunk(grid, chunk);
        grid->notes[chunk].framed = true;
    }
    grid->framed_count = grid->chunks.used.count;
}

struct region sand_grid_region(const struct sand_grid *grid, int chunk)
{
    int position[3];
    chunks_position(&grid->chunks, chunk, position);
    int x = position[0] * SAND_CHUNK_WIDTH, y = position[1] * SAND_CHUNK_HEIGHT;
    return (struct region){{x, y, 0},
                           {min_int(x + SAND_CHUNK_WIDTH, grid->width),
                            min_int(y + SAND_CHUNK_HEIGHT, grid->height), 1}};
}
