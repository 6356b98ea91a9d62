/* ncurses' colour pairs, defined as they are needed. None is ever redefined, since that recolours
 * the cells that have it: when they run out, all are forgotten at once. */
#ifndef SILT_TUI_TERMINAL_COLOR_PAIRS_H
#define SILT_TUI_TERMINAL_COLOR_PAIRS_H

#include "base/error.h"

#include <stdint.h>

/* Starts zeroed. */
struct color_pairs {
    struct pair_slot *slots; /* a hash table, at most half full */
    int slot_bits;
    int count, limit;
};

/* Forgets all pairs, and makes room for comfortably more than `cell_count`. */
bool color_pairs_reserve(struct color_pairs *pairs, int cell_count, struct error *error);
void color_pairs_clear(struct color_pairs *pairs);
void color_pairs_free(struct color_pairs *pairs);

/* The pair of two colour numbers, or 0 if no more can be defined. */
int color_pairs_find(struct color_pairs *pairs, uint32_t foreground, uint32_t background);

#endif
