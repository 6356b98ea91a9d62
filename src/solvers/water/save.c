/* Hashing, saving and loading the water solver's cells.
 *
 * The saved form is the count of calm steps (u32) and the flag of rest (u8); then each chunk that
 * is not blank, in rising order, as its number (u32) and its rows from the bottom, as in struct
 * water_row; then END_OF_CHUNKS. */
#include "base/hash.h"
#include "solvers/water/state.h"

#define END_OF_CHUNKS UINT32_MAX

enum { CHUNK_WORDS = WATER_CHUNK_SIDE * sizeof(struct water_row) / sizeof(int32_t) };

static struct water_row *rows_of(const struct water *water, int chunk)
{
    struct region region = water_chunk_region(water, chunk);
    return water_row_at(&water->grid, region.low[0], region.low[1]);
}

static bool is_blank(const struct water_row *rows)
{
    int32_t bits = 0;
    for (int y = 0; y < WATER_CHUNK_SIDE && bits == 0; y++)
        for (int x = 0; x < WATER_CHUNK_SIDE; x++)
            bits |= rows[y].mass[x] | rows[y].side[x] | rows[y].down[x];
    return bits == 0;
}

uint64_t water_hash(void *state)
{
    const struct water *water = state;
    uint64_t hash = 0;
    CHUNK_LIST_EACH (chunk, &water->chunks.used) {
        const struct water_row *rows = rows_of(water, chunk);
        if (!is_blank(rows))
            hash = hash_words(hash_mix(hash, (uint64_t)chunk), rows, CHUNK_WORDS);
    }
    return hash;
}

bool water_save(void *state, struct buffer *out, struct error *error)
{
    const struct water *water = state;
    buffer_put_u32(out, water->calm_steps);
    buffer_put_u8(out, water->at_rest);
    CHUNK_LIST_EACH (chunk, &water->chunks.used) {
        const struct water_row *rows = rows_of(water, chunk);
        if (!is_blank(rows)) {
            buffer_put_u32(out, (uint32_t)chunk);
            buffer_put_words(out, rows, CHUNK_WORDS);
        }
    }
    buffer_put_u32(out, END_OF_CHUNKS);
    return buffer_check(out, error);
}

static bool is_flux(int32_t flux)
{
    return flux >= -WATER_MAX_FLUX && flux <= WATER_MAX_FLUX;
}

/* Nothing may lie outside the world, or flow out through its right wall. */
static bool is_valid_cell(const struct water_grid *grid, int x, int y)
{
    const struct water_row *row = water_row_at(grid, x, y);
    int slot = water_slot(x);
    int32_t mass = row->mass[slot], down = row->down[slot];
    int32_t right = water_right_flux(row->side[slot]);
    if (!water_is_inside(grid, x, y))
        return (mass | row->side[slot] | down) == 0;
    return mass >= WATER_WALL && mass <= WATER_MAX_MASS && is_flux(right) && is_flux(down) &&
           (right == 0 || x + 1 < grid->width);
}

static bool load_chunk(struct water *water, struct reader *in, int chunk)
{
    struct region region = water_chunk_region(water, chunk);
    reader_words(in, rows_of(water, chunk), CHUNK_WORDS);
    for (int y = 0; y < WATER_CHUNK_SIDE; y++)
        for (int x = 0; x < WATER_CHUNK_SIDE; x++)
            if (!is_valid_cell(&water->grid, region.low[0] + x, region.low[1] + y))
                return false;
    water_wake(water, &region);
    return true;
}

static bool load_chunks(struct water *water, struct reader *in)
{
    for (uint32_t least = 0; !in->failed;) {
        uint32_t chunk = reader_u32(in);
        if (chunk == END_OF_CHUNKS)
            return true;
        if (chunk < least || chunk >= (uint32_t)water->chunks.total ||
            !load_chunk(water, in, (int)chunk))
            return false;
        least = chunk + 1;
    }
    return false;
}

bool water_load(void *state, struct reader *in, struct error *error)
{
    struct water *water = state;
    water_grid_clear(&water->grid);
    water_grid_clear(&water->spare);
    chunks_reset(&water->chunks);

    uint32_t calm_steps = reader_u32(in);
    bool at_rest = reader_u8(in) != 0;
    if (!load_chunks(water, in))
        return FAIL_INPUT(error, "the saved water is damaged");
    water->calm_steps = calm_steps;
    water->at_rest = at_rest;
    return true;
}
