/* The wrapping of a snapshot: no damage to it goes unnoticed. */
#include "io/snapshot.h"
#include "support/check.h"

#include <zlib.h>

enum { VERSION_OFFSET = 8, BODY_SIZE_OFFSET = 12, CHECKSUM_SIZE = 4 };

static const char body_text[] = "the same words, and the same words again";

static struct buffer packed(const char *label)
{
    struct snapshot snapshot = {.format = SIMULATION_FORMAT};
    struct buffer file = {0};
    struct error error;
    text_copy(snapshot.label, sizeof snapshot.label, label);
    buffer_print(&snapshot.body, "%s", body_text);
    assert_done(snapshot_pack(&snapshot, &file, &error), &error);
    buffer_free(&snapshot.body);
    return file;
}

static void expect_refusal(const struct buffer *file, const char *cause)
{
    struct snapshot unpacked = {0};
    struct error error;
    assert_false(snapshot_unpack(file, &unpacked, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_contains(error.text, cause);
    buffer_free(&unpacked.body);
}

TEST(body_comes_back_and_the_label_is_made_safe)
{
    struct buffer file = packed("a\033[2Jb");
    struct snapshot unpacked = {0};
    struct error error;
    char label[SNAPSHOT_LABEL_SIZE];
    assert_true(snapshot_recognise(&file));
    assert_done(snapshot_unpack(&file, &unpacked, &error), &error);
    assert_string_equal(buffer_text(&unpacked.body), body_text);
    assert_done(snapshot_read_label(reader_of(&file), label, &error), &error);
    assert_string_equal(label, "a?[2Jb");
    buffer_free(&unpacked.body);
    buffer_free(&file);
}

TEST(every_truncation_is_called_one)
{
    struct buffer file = packed("label");
    while (file.size > 0) {
        buffer_truncate(&file, file.size - 1);
        expect_refusal(&file, "truncated");
    }
    buffer_free(&file);
}

TEST(every_flipped_bit_is_noticed)
{
    struct buffer file = packed("label");
    for (size_t bit = 0; bit < 8 * file.size; bit++) {
        file.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        expect_refusal(&file, "snapshot");
        file.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    buffer_put_u8(&file, 0);
    expect_refusal(&file, "corrupted");
    buffer_free(&file);
}

TEST(newer_version_asks_for_a_newer_program)
{
    struct buffer file = packed("");
    file.data[VERSION_OFFSET] = 200;
    expect_refusal(&file, "version 200");
    expect_refusal(&file, "newer silt");
    buffer_free(&file);
}

TEST(impossible_size_is_refused_before_the_allocation)
{
    struct buffer file = packed("");
    file.data[BODY_SIZE_OFFSET + 7] = 0x40;
    buffer_truncate(&file, file.size - CHECKSUM_SIZE);
    buffer_put_u32(&file, (uint32_t)crc32_z(0, file.data, file.size));
    expect_refusal(&file, "impossible size");
    buffer_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(body_comes_back_and_the_label_is_made_safe),
        cmocka_unit_test(every_truncation_is_called_one),
        cmocka_unit_test(every_flipped_bit_is_noticed),
        cmocka_unit_test(newer_version_asks_for_a_newer_program),
        cmocka_unit_test(impossible_size_is_refused_before_the_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
