/* Compression of whole blocks of memory. */
#ifndef SILT_BASE_ZLIB_H
#define SILT_BASE_ZLIB_H

#include "base/buffer.h"

/* Appends the bytes as a zlib stream, packed for speed. Failure is the buffer's, and sticky. */
void zlib_pack(struct reader bytes, struct buffer *out);

/* Whether so many packed bytes could unpack to `size`. Ask before allocating. */
bool zlib_could_hold(uint64_t packed_size, uint64_t size);

/* Appends the unpacked stream. False unless that is exactly `size` bytes. */
bool zlib_unpack(struct reader packed, uint64_t size, struct buffer *out);

#endif
