#include "solvers/matter/frozen.h"

#include "base/memory.h"
#include "solvers/matter/cells.h"

#include <stdlib.h>

/* Fewer loose cells in a column, with gas below them, are taken to be falling. */
enum { LEAST_GROUND = 4 };

void matter_frozen_add(struct matter *matter, int x, int y)
{
    struct matter_frozen *frozen = &matter->frozen;
    struct error unused;
    pthread_mutex_lock(&frozen->lock);
    if (memory_grow(&frozen->items, &frozen->capacity, frozen->count + 1, sizeof *frozen->items,
                    &unused))
        frozen->items[frozen->count++] = (int64_t)y * matter->automaton.grid.width + x;
    else
        matter->regions.failed = true;
    pthread_mutex_unlock(&frozen->lock);
}

static bool is_held(const struct matter *matter, int x, int y)
{
    for (int side = 0; side < MATTER_SIDES; side++)
        if (matter_cells_is_fixed(matter, x + matter_side_offsets[side][0],
                                  y + matter_side_offsets[side][1]))
            return true;
    return false;
}

static void put_down(struct matter *matter, int x, int y)
{
    if (!matter_cells_is_fixed(matter, x, y) || is_held(matter, x, y))
        return;
    int lowest = y;
    for (int below = y - 1;
         lowest - below <= LEAST_GROUND && !matter_cells_is_fixed(matter, x, below); below--)
        if (matter_cells_is_free(matter, x, below))
            lowest = below;
    if (lowest < y)
        matter_cells_swap(matter, (int32_t[]){x, y}, (int32_t[]){x, lowest});
}

static int compare_places(const void *first, const void *second)
{
    const int64_t *a = first, *b = second;
    return (*a > *b) - (*a < *b);
}

void matter_frozen_put_down(struct matter *matter)
{
    struct matter_frozen *frozen = &matter->frozen;
    int width = matter->automaton.grid.width;
    if (frozen->count > 1)
        qsort(frozen->items, frozen->count, sizeof *frozen->items, compare_places);
    for (size_t index = 0; index < frozen->count; index++)
        put_down(matter, (int)(frozen->items[index] % width), (int)(frozen->items[index] / width));
    frozen->count = 0;
}
