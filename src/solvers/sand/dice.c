#include "solvers/sand/dice.h"

#include <string.h>

/* Fisher and Yates's shuffle, inside out. */
void sand_noise_shuffle(struct sand_noise *noise, uint64_t seed)
{
    for (size_t place = 0; place < SAND_NOISE_SIZE; place++) {
        size_t other = (size_t)(hash_mix(seed, place) % (place + 1));
        noise->faces[place] = noise->faces[other];
        noise->faces[other] = (uint8_t)(place % SAND_DIE_FACES);
    }
    memcpy(noise->faces + SAND_NOISE_SIZE, noise->faces, SAND_STRIP_BLOCKS);
}
