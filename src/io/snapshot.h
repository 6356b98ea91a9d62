/* The .world format: the bytes of world_save(), versioned, compressed and checksummed. */
#ifndef SILT_IO_SNAPSHOT_H
#define SILT_IO_SNAPSHOT_H

#include "base/buffer.h"

/* Whether the bytes start as a snapshot does. */
bool snapshot_recognise(const struct buffer *file);

/* Both append to their output. */
bool snapshot_pack(const struct buffer *body, struct buffer *file, struct error *error);
bool snapshot_unpack(const struct buffer *file, struct buffer *body, struct error *error);

#endif
