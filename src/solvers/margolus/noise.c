#include "solvers/margolus/noise.h"

#include <string.h>

/* Fisher and Yates's shuffle, inside out. */
void margolus_noise_shuffle(struct margolus_noise *noise, uint64_t seed)
{
    for (size_t place = 0; place < MARGOLUS_NOISE_SIZE; place++) {
        size_t other = (size_t)(hash_mix(seed, place) % (place + 1));
        noise->values[place] = noise->values[other];
        noise->values[other] = (uint8_t)(place % MARGOLUS_DRAW_RANGE);
    }
    memcpy(noise->values + MARGOLUS_NOISE_SIZE, noise->values, MARGOLUS_STRIP_BLOCKS);
}
