/* Chooses a small palette for a picture, by median cut. */
#ifndef SILT_IO_FORMATS_QUANTISE_H
#define SILT_IO_FORMATS_QUANTISE_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* A pixel that needs no colour, like any above 0xffffff. It gets entry 0, which no other pixel
 * gets. */
#define QUANTISE_SKIP UINT32_MAX

enum { QUANTISE_COLORS = 256 };

struct quantised {
    int count;
    uint8_t colors[QUANTISE_COLORS][3];
};

/* Gives each 0xrrggbb pixel one of `most` entries, at most QUANTISE_COLORS. While there is room,
 * colours that differ by four or more in a channel stay exact. */
bool quantise(const uint32_t *pixels, size_t count, int most, uint8_t *entries,
              struct quantised *palette, struct error *error);

#endif
