/* ncurses' colour pairs, defined as they are needed. None is ever redefined, since that recolours
 * the cells that have it: when they run out, all are forgotten at once. */
#ifndef SILT_TUI_TERMINAL_PAIRS_H
#define SILT_TUI_TERMINAL_PAIRS_H

#include "base/error.h"

#include <stdint.h>

/* Starts zeroed. */
struct pairs {
    struct pair_slot *slots; /* a hash table, at most half full */
    int slot_bits;
    int count, limit;
};

/* Forgets all pairs, and makes room for comfortably more than `cell_count`. */
bool pairs_reserve(struct pairs *pairs, int cell_count, struct error *error);
void pairs_forget(struct pairs *pairs);
void pairs_free(struct pairs *pairs);

/* The pair of two colour numbers, or 0 if no more can be defined. */
int pairs_find(struct pairs *pairs, uint32_t foreground, uint32_t background);

#endif
