#include "base/zlib.h"

#include <zlib.h>

/* Deflate never packs tighter than this. */
enum { GREATEST_RATIO = 1032 };

/* By way of a scratch buffer, so that `out` holds no more memory than it needs. */
void zlib_pack(struct reader bytes, struct buffer *out)
{
    struct buffer scratch = {0};
    uLongf size = compressBound(bytes.left);
    uint8_t *room = buffer_extend(&scratch, size);
    if (room && compress2(room, &size, bytes.next, bytes.left, Z_BEST_SPEED) == Z_OK)
        buffer_put(out, room, size);
    else
        out->failed = true;
    buffer_free(&scratch);
}

bool zlib_could_hold(uint64_t packed_size, uint64_t size)
{
    return size / GREATEST_RATIO <= packed_size;
}

bool zlib_unpack(struct reader packed, uint64_t size, struct buffer *out)
{
    uLongf unpacked = size;
    uint8_t *room = zlib_could_hold(packed.left, size) ? buffer_extend(out, size) : NULL;
    return room && uncompress(room, &unpacked, packed.next, packed.left) == Z_OK &&
           unpacked == size;
}
