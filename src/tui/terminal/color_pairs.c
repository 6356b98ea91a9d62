#include "tui/terminal/color_pairs.h"

#include "base/arithmetic.h"
#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#include <curses.h>

/* Running out costs as much as drawing every cell, so it should be rare by comparison. */
enum { PAIRS_PER_CELL = 3, FEWEST_PAIRS = 8000 };

struct pair_slot {
    uint32_t foreground, background;
    int pair; /* 0 if the slot is free */
};

bool color_pairs_reserve(struct color_pairs *pairs, int cell_count, struct error *error)
{
    int limit = min_int(max_int(PAIRS_PER_CELL * cell_count, FEWEST_PAIRS), COLOR_PAIRS - 1);
    int bits = 1;
    while (1 << bits < 2 * limit)
        bits++;
    struct pair_slot *slots = memory_new((size_t)1 << bits, sizeof *slots, error);
    if (!slots)
        return false;
    color_pairs_free(pairs);
    reset_color_pairs();
    *pairs = (struct color_pairs){.slots = slots, .slot_bits = bits, .limit = limit};
    return true;
}

void color_pairs_clear(struct color_pairs *pairs)
{
    reset_color_pairs();
    memset(pairs->slots, 0, sizeof *pairs->slots << pairs->slot_bits);
    pairs->count = 0;
}

void color_pairs_free(struct color_pairs *pairs)
{
    free(pairs->slots);
    *pairs = (struct color_pairs){0};
}

int color_pairs_find(struct color_pairs *pairs, uint32_t foreground, uint32_t background)
{
    uint64_t mask = (UINT64_C(1) << pairs->slot_bits) - 1;
    uint64_t hash = hash_mix(0, (uint64_t)foreground << 32 | background);
    struct pair_slot *slot;
    for (; (slot = &pairs->slots[hash & mask])->pair; hash++)
        if (slot->foreground == foreground && slot->background == background)
            return slot->pair;
    if (pairs->count >= pairs->limit)
        return 0;
    *slot = (struct pair_slot){foreground, background, ++pairs->count};
    init_extended_pair(slot->pair, (int)foreground, (int)background);
    return slot->pair;
}
