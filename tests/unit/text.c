/* Names, numbers and UTF-8; errors, buffers and memory. */
#include "base/text.h"
#include "base/base64.h"
#include "base/hash.h"
#include "base/memory.h"
#include "support/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

TEST(every_character_survives_encoding)
{
    for (uint32_t code = 1; code <= 0x10ffff; code += code < 0x3000 ? 1 : 97) {
        char bytes[5] = {0};
        const char *next = bytes;
        size_t length = utf8_encode(code, bytes);
        bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
        assert_int_equal(utf8_decode(&next), is_surrogate ? UTF8_INVALID : code);
        assert_int_equal(next - bytes, is_surrogate ? 1 : length);
    }
}

TEST(control_sequences_and_bad_bytes_are_replaced)
{
    char text[] = "a\033[2Jé\xc2\x9b\xc0\xaf\xe2\x82";
    utf8_sanitise(text);
    assert_string_equal(text, "a?[2Jé?????");
}

TEST(a_copy_never_splits_a_character)
{
    char text[5];
    text_copy(text, sizeof text, "ab€");
    assert_string_equal(text, "ab");
}

TEST(names_are_letters_of_any_script)
{
    static const char *const good[] = {"salt-water", "Öl_2", "вода", "水"};
    static const char *const bad[] = {"", "2nd", "-x", "a.b", "a b", "=cmd", "a\"", "☃"};
    struct error error;
    for (size_t i = 0; i < COUNT_OF(good); i++)
        assert_done(text_check_name(good[i], &error), &error);
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(text_check_name(bad[i], &error));
}

TEST(only_finite_decimals_are_numbers)
{
    static const char *const bad[] = {"", "nan", "inf", "0x10", "1e999", "1.2.3", "3 ", "-", "1,5"};
    struct error error;
    double value;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(text_to_number(bad[i], &value, &error));
    assert_contains(error.text, "comma");
    assert_done(text_to_number("-2.5e-1", &value, &error), &error);
    assert_exactly(value, -0.25);
}

TEST(a_count_cannot_wrap_around)
{
    struct error error;
    uint64_t value;
    assert_done(text_to_count("18446744073709551615", UINT64_MAX, &value, &error), &error);
    assert_true(value == UINT64_MAX);
    assert_false(text_to_count("18446744073709551616", UINT64_MAX, &value, &error));
    assert_false(text_to_count("-1", UINT64_MAX, &value, &error));
}

TEST(numbers_read_back_exactly)
{
    char text[NUMBER_SIZE];
    for (uint64_t i = 0; i < 2000; i++) {
        double value = ldexp(hash_fraction(hash_mix(1, i)) - 0.5, (int)(i % 200) - 100);
        assert_exactly(strtod(text_from_number(value, text), NULL), value);
        assert_exactly(strtof(text_from_float((float)value, text), NULL), (float)value);
    }
    assert_string_equal(text_from_number(0.1, text), "0.1");
    assert_string_equal(text_from_number(-0.0, text), "0");
}

TEST(the_nearest_word_is_suggested_and_a_far_one_is_not)
{
    struct suggestion near = {.word = "watre"};
    struct suggestion far = {.word = "custard"};
    static const char *const words[] = {"wall", "water", "wafer", "air"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        suggestion_offer(&near, words[i]);
        suggestion_offer(&far, words[i]);
    }
    assert_string_equal(suggestion_text(&near), "; did you mean \"water\"?");
    assert_string_equal(suggestion_text(&far), "");
}

TEST(a_long_error_keeps_its_cause)
{
    char path[3000] = {0};
    struct error error;
    memset(path, 'p', sizeof path - 1);
    error_set(&error, ERROR_INPUT, "cannot read %s: no such file", path);
    assert_contains(error.text, "cannot read ppp");
    assert_contains(error.text, "ppp: no such file");
}

TEST(buffers_are_little_endian_and_a_short_read_fails)
{
    struct buffer buffer = {0};
    buffer_put_u32(&buffer, 0x04030201);
    buffer_put_text(&buffer, "hi");
    assert_memory_equal(buffer.data, "\1\2\3\4\2\0\0\0\0\0\0\0hi", 14);

    buffer_truncate(&buffer, 13);
    struct reader reader = reader_of(&buffer);
    assert_int_equal(reader_u32(&reader), 0x04030201);
    assert_int_equal(reader_block(&reader).left, 0);
    assert_true(reader.failed);
    buffer_free(&buffer);
}

TEST(base64_matches_rfc_4648)
{
    static const char *const texts[] = {"", "Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE="};
    for (size_t size = 0; size < COUNT_OF(texts); size++) {
        struct buffer text = {0};
        struct buffer bytes = {0};
        base64_encode((const uint8_t *)"foobar", size, &text);
        assert_string_equal(buffer_text(&text), texts[size]);
        assert_true(base64_decode(texts[size], &bytes));
        assert_int_equal(bytes.size, size);
        assert_memory_equal(buffer_text(&bytes), "foobar", size);
        buffer_free(&text);
        buffer_free(&bytes);
    }
}

TEST(a_size_that_overflows_is_refused)
{
    struct error error;
    assert_null(memory_new(SIZE_MAX / 2, 4, &error));
    assert_null(memory_map(SIZE_MAX / 2, 4, &error));
    assert_false(memory_check(1e18, "a world", &error));
    assert_int_equal(error.kind, ERROR_INPUT);
}

TEST(written_pages_count_as_private_memory)
{
    enum { SIZE = 16 << 20 };
    struct error error;
    char *block = memory_map(SIZE, 1, &error);
    assert_non_null(block);
    size_t before = memory_private();
    memset(block, 1, SIZE);
    assert_true(memory_private() >= before + SIZE / 2);
    memory_unmap(block, SIZE, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_character_survives_encoding),
        cmocka_unit_test(control_sequences_and_bad_bytes_are_replaced),
        cmocka_unit_test(a_copy_never_splits_a_character),
        cmocka_unit_test(names_are_letters_of_any_script),
        cmocka_unit_test(only_finite_decimals_are_numbers),
        cmocka_unit_test(a_count_cannot_wrap_around),
        cmocka_unit_test(numbers_read_back_exactly),
        cmocka_unit_test(the_nearest_word_is_suggested_and_a_far_one_is_not),
        cmocka_unit_test(a_long_error_keeps_its_cause),
        cmocka_unit_test(buffers_are_little_endian_and_a_short_read_fails),
        cmocka_unit_test(base64_matches_rfc_4648),
        cmocka_unit_test(a_size_that_overflows_is_refused),
        cmocka_unit_test(written_pages_count_as_private_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
