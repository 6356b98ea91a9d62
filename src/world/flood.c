#include "world/flood.h"

#include "base/arithmetic.h"
#include "base/memory.h"
#include "world/paint.h"

#include <stdlib.h>

enum { WORD_CELLS = 64 };

/* A word of cells is read from the solver when the flood first meets it. */
struct word {
    uint64_t open; /* a bit for each cell that is of the material and not yet reached */
    bool is_read;
};

struct flood {
    const struct solver_instance *instance;
    int material;
    size_t row_words;
    struct word *words;
    struct span *spans; /* all that was reached, in the order in which it is explored */
    size_t count;
    size_t capacity;
};

static struct word *word_at(struct flood *flood, int x, int y, int z)
{
    const int *size = flood->instance->declared->extent.size;
    size_t row = (size_t)z * (size_t)size[AXIS_Y] + (size_t)y;
    struct word *word = &flood->words[row * flood->row_words + (size_t)x / WORD_CELLS];
    if (word->is_read)
        return word;

    struct cell cells[WORD_CELLS];
    struct span span = {x - x % WORD_CELLS, y, z, 0};
    span.length = min_int(WORD_CELLS, size[AXIS_X] - span.x);
    instance_read(flood->instance, span, cells);
    for (int i = 0; i < span.length; i++)
        word->open |= (uint64_t)(cells[i].material == flood->material) << i;
    word->is_read = true;
    return word;
}

/* Takes the cell if it is open. */
static bool take(struct flood *flood, int x, int y, int z)
{
    struct region whole = extent_region(&flood->instance->declared->extent);
    if (!region_contains(&whole, x, y, z))
        return false;
    struct word *word = word_at(flood, x, y, z);
    uint64_t bit = word->open & UINT64_C(1) << (x % WORD_CELLS);
    word->open ^= bit;
    return bit != 0;
}

/* Takes every open run that overlaps the span. */
static bool reach(struct flood *flood, struct span span, struct error *error)
{
    for (int x = span.x; x < span.x + span.length; x++) {
        if (!take(flood, x, span.y, span.z))
            continue;
        int first = x;
        while (take(flood, first - 1, span.y, span.z))
            first--;
        while (take(flood, x + 1, span.y, span.z))
            x++;
        if (!memory_grow(&flood->spans, &flood->capacity, flood->count + 1, sizeof span, error))
            return false;
        flood->spans[flood->count++] = (struct span){first, span.y, span.z, x - first + 1};
    }
    return true;
}

static bool explore(struct flood *flood, struct span start, struct error *error)
{
    static const int neighbours[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    bool done = reach(flood, start, error);
    for (size_t i = 0; done && i < flood->count; i++) {
        for (int side = 0; done && side < 2 * (flood->instance->declared->extent.dimensions - 1);
             side++) {
            struct span next = flood->spans[i];
            next.y += neighbours[side][0];
            next.z += neighbours[side][1];
            done = reach(flood, next, error);
        }
    }
    return done;
}

bool flood_paint(const struct solver_instance *instance, const struct brush *brush,
                 const int start[3], struct mass_balance *balance, struct error *error)
{
    const int *size = instance->declared->extent.size;
    struct region whole = extent_region(&instance->declared->extent);
    if (!region_contains(&whole, start[0], start[1], start[2]))
        return true;

    struct span first = {start[0], start[1], start[2], 1};
    struct cell cell;
    instance_read(instance, first, &cell);
    struct flood flood = {instance, cell.material, (size_t)divide_up(size[AXIS_X], WORD_CELLS)};
    size_t words = flood.row_words * (size_t)size[AXIS_Y] * (size_t)size[AXIS_Z];
    flood.words = memory_map(words, sizeof *flood.words, error);
    bool done = flood.words && explore(&flood, first, error);

    struct paint_batch batch;
    paint_begin(&batch, instance, brush, balance, error);
    for (size_t i = 0; done && i < flood.count; i++)
        paint_add(&batch, flood.spans[i]);
    memory_unmap(flood.words, words, sizeof *flood.words);
    free(flood.spans);
    return done && paint_flush(&batch);
}
