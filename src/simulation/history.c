#include "simulation/history.h"

#include <string.h>
#include <zlib.h>

/* Deflate never packs tighter than this. */
enum { GREATEST_RATIO = 1032 };

void history_drop(struct history *history)
{
    buffer_free(&history->items[--history->count].packed);
}

void history_clear(struct history *history)
{
    while (history->count > 0)
        history_drop(history);
}

static size_t total_bytes(const struct history *history)
{
    size_t bytes = 0;
    for (int i = 0; i < history->count; i++)
        bytes += history->items[i].packed.capacity;
    return bytes;
}

static void push(struct history *history, struct checkpoint checkpoint)
{
    while (
        history->count == HISTORY_DEPTH ||
        (history->count > 0 && total_bytes(history) + checkpoint.packed.capacity > HISTORY_BYTES)) {
        buffer_free(&history->items[0].packed);
        history->count--;
        memmove(history->items, history->items + 1, (size_t)history->count * sizeof checkpoint);
    }
    history->items[history->count++] = checkpoint;
}

static bool pack(const struct buffer *saved, struct buffer *packed, struct error *error)
{
    struct buffer scratch = {0};
    uLongf size = compressBound(saved->size);
    uint8_t *room = buffer_extend(&scratch, size);
    if (room && compress2(room, &size, saved->data, saved->size, Z_BEST_SPEED) == Z_OK)
        buffer_put(packed, room, size);
    else
        packed->failed = true;
    buffer_free(&scratch);
    return buffer_check(packed, error);
}

bool history_push(struct history *history, const struct stage *stage, struct error *error)
{
    struct buffer saved = {0};
    struct checkpoint checkpoint = {0};
    bool done = stage_save(stage, true, &saved, error) && pack(&saved, &checkpoint.packed, error);
    checkpoint.size = saved.size;
    buffer_free(&saved);
    if (done)
        push(history, checkpoint);
    return done;
}

bool history_read(const struct history *history, struct buffer *saved, struct error *error)
{
    const struct checkpoint *checkpoint = &history->items[history->count - 1];
    uLongf size = checkpoint->size;
    uint8_t *room = buffer_extend(saved, size);
    if (!buffer_check(saved, error))
        return false;
    return (uncompress(room, &size, checkpoint->packed.data, checkpoint->packed.size) == Z_OK &&
            size == checkpoint->size) ||
           FAIL_INPUT(error, "the saved history is damaged");
}

void history_save(const struct history *history, struct buffer *out)
{
    buffer_put_u32(out, (uint32_t)history->count);
    for (int i = 0; i < history->count; i++) {
        const struct checkpoint *checkpoint = &history->items[i];
        buffer_put_u64(out, checkpoint->size);
        buffer_put_u64(out, checkpoint->packed.size);
        buffer_put(out, checkpoint->packed.data, checkpoint->packed.size);
    }
}

bool history_load(struct history *history, struct reader *in, struct error *error)
{
    for (uint32_t count = reader_u32(in); count > 0; count--) {
        struct checkpoint checkpoint = {.size = reader_u64(in)};
        struct reader packed = reader_block(in);
        if (!reader_check(in, checkpoint.size / GREATEST_RATIO < packed.left, "history", error))
            return false;
        buffer_put(&checkpoint.packed, packed.next, packed.left);
        if (!buffer_check(&checkpoint.packed, error))
            return false;
        push(history, checkpoint);
    }
    return true;
}
