#include "simulation/format1.h"

#include "base/zlib.h"
#include "simulation/sections.h"

enum { BODY_COUNT = 64, EXTENT_BYTES = 1 + 3 * 4, RUN_BYTES = 4 * 4 + 1 + 8 };

/* Makes a section of what has been read since `start`. */
static void put_since(struct buffer *out, enum section section, struct reader start,
                      const struct reader *in)
{
    section_put(out, section, (struct reader){start.next, start.left - in->left});
}

static void put_next(struct buffer *out, enum section section, struct reader *in, size_t size)
{
    struct reader start = *in;
    reader_take(in, size);
    put_since(out, section, start, in);
}

/* The solver's name, the extent, the generation, the rules, the fixtures and the names of the
 * bodies. Returns the contents, which follow. */
static struct reader migrate_instance(struct reader *in, struct buffer *out)
{
    struct reader start = *in;
    reader_block(in);
    reader_take(in, EXTENT_BYTES + sizeof(uint64_t));
    put_since(out, SECTION_SOLVER, start, in);
    section_put(out, SECTION_RULES, reader_block(in));
    section_put(out, SECTION_FIXTURES, reader_block(in));
    start = *in;
    for (int body = 0; body < BODY_COUNT; body++)
        reader_block(in);
    put_since(out, SECTION_BODIES, start, in);
    return reader_block(in);
}

/* A world without a game has an empty block. */
static void migrate_game(struct reader game, struct buffer *out)
{
    if (game.left == 0)
        return;
    section_put(out, SECTION_GAME, reader_block(&game));
    section_put(out, SECTION_PROGRESS, game);
}

static void migrate_clipboard(struct reader *in, struct buffer *out)
{
    struct reader start = *in;
    for (int materials = reader_u8(in); materials > 0; materials--) {
        reader_block(in);
        reader_u8(in);
    }
    uint64_t runs = reader_u64(in);
    reader_take(in, runs <= in->left / RUN_BYTES ? (size_t)runs * RUN_BYTES : SIZE_MAX);
    put_since(out, SECTION_CLIPBOARD, start, in);
}

/* A mark was packed whole, with its rules. */
static void migrate_mark(struct reader *in, struct buffer *out)
{
    struct buffer unpacked = {0};
    uint64_t size = reader_u64(in);
    bool is_unpacked = zlib_unpack(reader_block(in), size, &unpacked);
    struct reader instance =
        is_unpacked ? reader_of(&unpacked) : (struct reader){in->next, .failed = true};
    size_t mark = buffer_begin_block(out);
    struct reader contents = migrate_instance(&instance, out);
    size_t block = section_begin(out, SECTION_PACKED_CONTENTS);
    buffer_put_u64(out, contents.left);
    zlib_pack(contents, out);
    buffer_end_block(out, block);
    buffer_end_block(out, mark);
    in->failed = in->failed || instance.failed;
    buffer_free(&unpacked);
}

bool format1_migrate(struct reader body, struct buffer *out, struct error *error)
{
    put_next(out, SECTION_STEP, &body, 2 * sizeof(uint64_t));
    put_next(out, SECTION_COUNTERS, &body, 2 * sizeof(uint64_t));
    struct reader contents = migrate_instance(&body, out);
    section_put(out, SECTION_CONTENTS, contents);
    section_put(out, SECTION_SETTINGS, reader_block(&body));
    migrate_game(reader_block(&body), out);
    migrate_clipboard(&body, out);
    for (enum section history = SECTION_UNDO; history <= SECTION_REDO; history++) {
        size_t block = section_begin(out, history);
        for (uint32_t marks = reader_u32(&body); marks > 0 && !body.failed; marks--)
            migrate_mark(&body, out);
        buffer_end_block(out, block);
    }
    return reader_check(&body, true, "world", error) && buffer_check(out, error);
}
