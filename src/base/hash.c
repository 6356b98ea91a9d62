#include "base/hash.h"

#include <string.h>

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    const uint8_t *next = bytes;
    for (size_t left = size; left > 0;) {
        size_t taken = left < 8 ? left : 8;
        uint64_t word = 0;
        if (taken == 8) /* a constant size makes the copy one load */
            memcpy(&word, next, 8);
        else
            memcpy(&word, next, taken);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        word = __builtin_bswap64(word);
#endif
        hash = hash_mix(hash, word);
        next += taken;
        left -= taken;
    }
    return hash_mix(hash, size);
}

uint64_t hash_translated_bytes(uint64_t hash, const uint8_t *bytes, size_t size,
                               const uint8_t table[UINT8_MAX + 1])
{
    for (size_t start = 0; start < size; start += 8) {
        uint64_t word = 0;
        for (size_t i = 0; i < 8 && start + i < size; i++)
            word |= (uint64_t)table[bytes[start + i]] << 8 * i;
        hash = hash_mix(hash, word);
    }
    return hash_mix(hash, size);
}

uint64_t hash_words(uint64_t hash, const void *words, size_t count)
{
    const uint8_t *next = words;
    uint32_t pair[2];
    for (size_t i = 0; i + 1 < count; i += 2, next += sizeof pair) {
        memcpy(pair, next, sizeof pair);
        hash = hash_mix(hash, pair[0] | (uint64_t)pair[1] << 32);
    }
    if (count % 2) {
        memcpy(pair, next, sizeof pair[0]);
        hash = hash_mix(hash, pair[0]);
    }
    return hash_mix(hash, count);
}

uint64_t hash_double(uint64_t hash, double value)
{
    uint64_t bits;
    value += 0.0; /* -0 becomes 0 */
    memcpy(&bits, &value, sizeof bits);
    return hash_mix(hash, bits);
}
