/* Frames go through screen_diff and ncurses into libvterm, which must then show them. */
#include "tui/terminal/screen_diff.h"

#include "base/memory.h"
#include "render/xterm.h"
#include "support/check.h"
#include "support/emulator.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 200, ROWS = 50, CELLS = COLUMNS * ROWS, AMPLE = 1 << 30 };
enum { UPPER_HALF = 0x2580, LOWER_HALF = 0x2584, WIDE = 0x7802 };
enum { SKY = 0x121212, SAND = 0xd7af5f, WHITE = 0xffffff };

struct fixture {
    struct screen_diff *diff;
    struct buffer output;
    struct emulator emulator;
    struct glyph glyphs[CELLS];
    struct screen_frame frame;
};

static struct fixture *set_up(enum color_depth depth, bool unicode)
{
    struct error error;
    struct fixture *fixture = memory_new(1, sizeof *fixture, &error);
    assert_done(fixture, &error);
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    fixture->diff = screen_diff_create(&fixture->output, &error);
    assert_done(fixture->diff, &error);
    struct glyph_style style = {depth, unicode};
    assert_done(screen_diff_reset(fixture->diff, COLUMNS, ROWS, &style, &error), &error);
    assert_int_equal(style.depth, depth);
    emulator_open(&fixture->emulator, COLUMNS, ROWS);
    buffer_print(&fixture->output, "\033[?7l");
    fixture->frame = (struct screen_frame){fixture->glyphs, COLUMNS, ROWS, 0, ROWS - 1};
    for (int i = 0; i < CELLS; i++)
        fixture->glyphs[i] = (struct glyph){' ', SKY, SKY};
    return fixture;
}

static void tear_down(struct fixture *fixture)
{
    screen_diff_destroy(fixture->diff);
    emulator_close(&fixture->emulator);
    buffer_free(&fixture->output);
    free(fixture);
}

/* Returns the bytes that it took. */
static size_t show(struct fixture *fixture, size_t budget, bool full_blocks)
{
    screen_diff_set_frame(fixture->diff, &fixture->frame);
    screen_diff_write(fixture->diff, budget, full_blocks);
    size_t size = emulator_feed(&fixture->emulator, fixture->output.data, fixture->output.size);
    assert_int_equal(size, fixture->output.size);
    buffer_clear(&fixture->output);
    return size;
}

static bool is_shown(const struct fixture *fixture, int column, int row)
{
    struct glyph glyph = fixture->glyphs[row * COLUMNS + column];
    if (glyph.code != ' ' && glyph.code != LOWER_HALF) {
        struct glyph shown = emulator_glyph(&fixture->emulator, column, row);
        return shown.code == glyph.code && (!glyph.code || (shown.foreground == glyph.foreground &&
                                                            shown.background == glyph.background));
    }
    uint32_t lower = glyph.code == ' ' ? glyph.background : glyph.foreground;
    return emulator_pixel(&fixture->emulator, column, 2 * row) == glyph.background &&
           emulator_pixel(&fixture->emulator, column, 2 * row + 1) == lower;
}

static int count_wrong(const struct fixture *fixture)
{
    int count = 0;
    for (int i = 0; i < CELLS; i++)
        count += !is_shown(fixture, i % COLUMNS, i / COLUMNS);
    return count;
}

static uint32_t random_color(uint64_t *stream, enum color_depth depth)
{
    if (depth == COLOR_DEPTH_TRUE)
        return (uint32_t)check_random(stream, 0, WHITE);
    return xterm_color(check_random(stream, 16, 255));
}

static void scatter(struct fixture *fixture, uint64_t *stream, enum color_depth depth, int count)
{
    for (int i = 0; i < count; i++)
        fixture->glyphs[check_random(stream, 0, CELLS - 1)] =
            (struct glyph){LOWER_HALF, random_color(stream, depth), random_color(stream, depth)};
}

/* These frames have far more pairs than are kept, so the pairs are collected along the way. */
static void check_noise(enum color_depth depth)
{
    uint64_t stream = 1;
    struct fixture *fixture = set_up(depth, true);
    for (int round = 0; round < 10; round++) {
        scatter(fixture, &stream, depth, CELLS);
        show(fixture, AMPLE, round % 2);
        assert_int_equal(count_wrong(fixture), 0);
    }
    tear_down(fixture);
}

TEST(every_24_bit_colour_arrives_exactly)
{
    check_noise(COLOR_DEPTH_TRUE);
}

TEST(every_pair_of_256_colours_arrives_exactly)
{
    check_noise(COLOR_DEPTH_256);
}

TEST(an_unchanged_look_sends_nothing)
{
    struct fixture *fixture = set_up(COLOR_DEPTH_256, true);
    fixture->glyphs[5] = (struct glyph){LOWER_HALF, SAND, SKY};
    show(fixture, AMPLE, false);
    fixture->glyphs[5] = (struct glyph){UPPER_HALF, SKY, SAND + 1};
    fixture->glyphs[6] = (struct glyph){LOWER_HALF, SKY, SKY};
    assert_false(screen_diff_set_frame(fixture->diff, &fixture->frame));
    assert_int_equal(show(fixture, AMPLE, false), 0);
    tear_down(fixture);
}

/* A grain is a move of at most 9 bytes and a character of 3; a colour would be 10 more. */
TEST(grains_of_one_shade_need_no_change_of_colour)
{
    const int grains = 1000;
    uint64_t stream = 2;
    struct fixture *fixture = set_up(COLOR_DEPTH_256, true);
    show(fixture, AMPLE, true);
    for (int i = 0; i < grains; i++) {
        int kind = check_random(&stream, 0, 2);
        fixture->glyphs[i * (CELLS / grains)] =
            (struct glyph){LOWER_HALF, kind == 0 ? SKY : SAND, kind == 1 ? SKY : SAND};
    }
    assert_between(show(fixture, AMPLE, true), 3 * grains, 12 * grains);
    assert_int_equal(count_wrong(fixture), 0);
    tear_down(fixture);
}

TEST(a_small_budget_goes_to_panels_and_the_pointer_first)
{
    const unsigned budget = 6000;
    uint64_t stream = 3;
    struct fixture *fixture = set_up(COLOR_DEPTH_256, true);
    show(fixture, AMPLE, false);
    fixture->frame.pointer_column = 150;
    fixture->frame.pointer_row = 40;
    scatter(fixture, &stream, COLOR_DEPTH_256, 4 * CELLS);
    for (int column = 0; column < COLUMNS; column++)
        fixture->glyphs[(ROWS - 1) * COLUMNS + column] = (struct glyph){' ', SAND, SAND};
    fixture->glyphs[30 * COLUMNS] = (struct glyph){'x', WHITE, SKY};

    assert_between(show(fixture, budget, false), 0.9 * budget, 1.1 * budget);
    assert_true(is_shown(fixture, COLUMNS - 1, ROWS - 1));
    assert_true(is_shown(fixture, 0, 30));
    assert_true(is_shown(fixture, 150, 40));
    assert_true(count_wrong(fixture) > CELLS / 2);

    while (screen_diff_is_pending(fixture->diff))
        assert_between(show(fixture, budget, false), 0, 1.1 * budget);
    assert_int_equal(count_wrong(fixture), 0);
    tear_down(fixture);
}

TEST(a_busy_part_does_not_starve_the_rest)
{
    uint64_t stream = 4;
    struct fixture *fixture = set_up(COLOR_DEPTH_256, true);
    show(fixture, AMPLE, false);
    for (int round = 0; round < 200; round++) {
        scatter(fixture, &stream, COLOR_DEPTH_256, CELLS / 2);
        fixture->glyphs[45 * COLUMNS] = (struct glyph){LOWER_HALF, SAND, WHITE};
        show(fixture, 4000, false);
    }
    assert_true(is_shown(fixture, 0, 45));
    tear_down(fixture);
}

TEST(wide_characters_can_shift_by_a_column)
{
    struct fixture *fixture = set_up(COLOR_DEPTH_256, true);
    for (int shift = 0; shift < 4; shift++) {
        for (int column = 0; column < 12; column++) {
            bool inside = column >= shift % 3 && column < shift % 3 + 8;
            uint32_t code = !inside ? 'x' : (column - shift % 3) % 2 ? 0 : WIDE;
            fixture->glyphs[column] = (struct glyph){code, WHITE, SKY};
        }
        show(fixture, AMPLE, false);
        assert_int_equal(count_wrong(fixture), 0);
    }
    tear_down(fixture);
}

TEST(no_glyph_can_send_a_command)
{
    const uint32_t codes[] = {'\033', '\n', 0x9b, 0x202e, 0x301, 0xd800, UINT32_MAX};
    struct fixture *fixture = set_up(COLOR_DEPTH_256, true);
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        fixture->glyphs[i] = (struct glyph){codes[i], WHITE, SKY};
    fixture->glyphs[COLUMNS - 1] = (struct glyph){WIDE, WHITE, SKY};
    show(fixture, AMPLE, false);
    assert_memory_equal(emulator_text(&fixture->emulator), "??????? ", COUNT_OF(codes) + 1);
    assert_int_equal(emulator_glyph(&fixture->emulator, COLUMNS - 1, 0).code, '?');
    tear_down(fixture);
}

TEST(without_colours_light_is_reverse_and_lines_are_ascii)
{
    struct fixture *fixture = set_up(COLOR_DEPTH_NONE, false);
    fixture->glyphs[0] = (struct glyph){0x250c, SAND, SKY};
    fixture->glyphs[1] = (struct glyph){0x2500, SKY, SAND};
    show(fixture, AMPLE, false);
    assert_memory_equal(emulator_text(&fixture->emulator), "+- ", 3);
    assert_int_equal(emulator_glyph(&fixture->emulator, 0, 0).background, 0);
    assert_int_equal(emulator_glyph(&fixture->emulator, 1, 0).background, WHITE);
    assert_int_equal(emulator_glyph(&fixture->emulator, 2, 0).background, 0);
    tear_down(fixture);
}

TEST(among_8_colours_a_dark_character_still_shows)
{
    struct fixture *fixture = set_up(COLOR_DEPTH_8, true);
    fixture->glyphs[0] = (struct glyph){'#', 0x202020, 0};
    show(fixture, AMPLE, false);
    struct glyph shown = emulator_glyph(&fixture->emulator, 0, 0);
    assert_int_not_equal(shown.foreground, shown.background);
    tear_down(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_24_bit_colour_arrives_exactly),
        cmocka_unit_test(every_pair_of_256_colours_arrives_exactly),
        cmocka_unit_test(an_unchanged_look_sends_nothing),
        cmocka_unit_test(grains_of_one_shade_need_no_change_of_colour),
        cmocka_unit_test(a_small_budget_goes_to_panels_and_the_pointer_first),
        cmocka_unit_test(a_busy_part_does_not_starve_the_rest),
        cmocka_unit_test(wide_characters_can_shift_by_a_column),
        cmocka_unit_test(no_glyph_can_send_a_command),
        cmocka_unit_test(without_colours_light_is_reverse_and_lines_are_ascii),
        cmocka_unit_test(among_8_colours_a_dark_character_still_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
