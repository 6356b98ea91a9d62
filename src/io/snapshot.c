#include "io/snapshot.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

enum {
    VERSION = 1, /* raise it with any change to the body, and go on reading the older ones */
    CHECKSUM_SIZE = 4,
    DEFLATE_BEST_RATIO = 1032,
    MAGIC_NAME_SIZE = 5,
};

/* As in PNG, the bytes after the name show up a transfer in text mode. */
static const uint8_t magic[] = {0x89, 'S', 'I', 'L', 'T', '\r', '\n', 0x1a};

struct head {
    uint64_t body_size;
    uint64_t packed_size;
    const uint8_t *label;
    uint8_t label_size;
};

bool snapshot_take(struct snapshot *snapshot, struct simulation *simulation, struct error *error)
{
    struct simulation_summary summary;
    char size[EXTENT_TEXT_SIZE];
    simulation_summarise(simulation, &summary);
    snprintf(snapshot->label, sizeof snapshot->label, "%s %s, step %" PRIu64 "%s%s",
             summary.solver->name, extent_format(&summary.extent, size), summary.step,
             summary.title[0] ? ": " : "", summary.title);
    buffer_clear(&snapshot->body);
    return simulation_save(simulation, &snapshot->body, error);
}

bool snapshot_recognise(const struct buffer *file)
{
    return file->size >= MAGIC_NAME_SIZE && memcmp(file->data, magic, MAGIC_NAME_SIZE) == 0;
}

static bool compress_body(const struct buffer *body, struct buffer *packed, struct error *error)
{
    uLongf size = compressBound(body->size);
    uint8_t *room = buffer_extend(packed, size);
    if (!room || compress2(room, &size, body->data, body->size, Z_BEST_SPEED) != Z_OK)
        return FAIL_RUNTIME(error, "out of memory while compressing a snapshot");
    buffer_truncate(packed, size);
    return true;
}

bool snapshot_pack(const struct snapshot *snapshot, struct buffer *file, struct error *error)
{
    struct buffer packed = {0};
    if (!compress_body(&snapshot->body, &packed, error)) {
        buffer_free(&packed);
        return false;
    }
    size_t start = file->size;
    size_t label_size = strlen(snapshot->label);
    buffer_put(file, magic, sizeof magic);
    buffer_put_u32(file, VERSION);
    buffer_put_u64(file, snapshot->body.size);
    buffer_put_u64(file, packed.size);
    buffer_put_u8(file, (uint8_t)label_size);
    buffer_put(file, snapshot->label, label_size);
    buffer_put(file, packed.data, packed.size);
    buffer_free(&packed);
    if (!file->failed)
        buffer_put_u32(file, (uint32_t)crc32_z(0, file->data + start, file->size - start));
    return buffer_check(file, error);
}

static bool fail_truncated(struct error *error)
{
    return FAIL_INPUT(error, "the snapshot is truncated: its end is missing");
}

static bool fail_corrupted(const char *symptom, struct error *error)
{
    return FAIL_INPUT(error, "the snapshot is corrupted: %s", symptom);
}

static bool read_head(struct reader *in, struct head *head, struct error *error)
{
    const uint8_t *start = reader_take(in, sizeof magic);
    if (!start)
        return fail_truncated(error);
    if (memcmp(start, magic, MAGIC_NAME_SIZE) != 0)
        return FAIL_INPUT(error, "this is not a snapshot");
    if (memcmp(start, magic, sizeof magic) != 0)
        return fail_corrupted("it seems to have been copied as text", error);

    uint32_t version = reader_u32(in);
    if (version > VERSION)
        return FAIL_INPUT(error,
                          "the snapshot has format version %" PRIu32
                          " and this silt reads up to %d; open it with a newer silt",
                          version, VERSION);
    head->body_size = reader_u64(in);
    head->packed_size = reader_u64(in);
    head->label_size = reader_u8(in);
    head->label = reader_take(in, head->label_size);
    return !in->failed || fail_truncated(error);
}

bool snapshot_read_label(struct reader head, char label[SNAPSHOT_LABEL_SIZE], struct error *error)
{
    struct head fields;
    if (!read_head(&head, &fields, error))
        return false;
    memcpy(label, fields.label, fields.label_size);
    label[fields.label_size] = '\0';
    text_sanitise(label);
    return true;
}

static bool expand_body(const struct head *head, const uint8_t *packed, struct buffer *body,
                        struct error *error)
{
    if (head->body_size / DEFLATE_BEST_RATIO > head->packed_size)
        return fail_corrupted("it states an impossible size", error);
    if (!memory_check((double)head->body_size, "the snapshot", error))
        return false;
    uLongf size = head->body_size;
    uint8_t *room = buffer_extend(body, size);
    if (!buffer_check(body, error))
        return false;
    if (uncompress(room, &size, packed, head->packed_size) != Z_OK || size != head->body_size)
        return fail_corrupted("it cannot be unpacked", error);
    return true;
}

bool snapshot_unpack(const struct buffer *file, struct buffer *body, struct error *error)
{
    struct reader in = reader_of(file);
    struct head head;
    if (!read_head(&in, &head, error))
        return false;
    if (in.left < CHECKSUM_SIZE || head.packed_size > in.left - CHECKSUM_SIZE)
        return fail_truncated(error);
    const uint8_t *packed = reader_take(&in, head.packed_size);
    uLong checksum = crc32_z(0, file->data, file->size - in.left);
    if (reader_u32(&in) != checksum)
        return fail_corrupted("its checksum does not match", error);
    if (in.left > 0)
        return fail_corrupted("something follows its end", error);
    return expand_body(&head, packed, body, error);
}
