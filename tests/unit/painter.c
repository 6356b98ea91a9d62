/* Frames go through the painter and ncurses into libvterm, which must then show them. */
#include "tui/terminal/painter.h"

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

struct easel {
    struct painter *painter;
    struct buffer output;
    struct emulator emulator;
    struct glyph glyphs[CELLS];
    struct frame frame;
};

static struct easel *set_up(enum color_depth depth, bool unicode)
{
    struct error error;
    struct easel *easel = memory_new(1, sizeof *easel, &error);
    assert_done(easel, &error);
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    easel->painter = painter_create(&easel->output, &error);
    assert_done(easel->painter, &error);
    struct glyph_style style = {depth, unicode};
    assert_done(painter_reset(easel->painter, COLUMNS, ROWS, &style, &error), &error);
    assert_int_equal(style.depth, depth);
    emulator_open(&easel->emulator, COLUMNS, ROWS);
    buffer_print(&easel->output, "\033[?7l");
    easel->frame = (struct frame){easel->glyphs, COLUMNS, ROWS, 0, ROWS - 1};
    for (int i = 0; i < CELLS; i++)
        easel->glyphs[i] = (struct glyph){' ', SKY, SKY};
    return easel;
}

static void tear_down(struct easel *easel)
{
    painter_destroy(easel->painter);
    emulator_close(&easel->emulator);
    buffer_free(&easel->output);
    free(easel);
}

/* Returns the bytes that it took. */
static size_t show(struct easel *easel, size_t budget, bool thrifty)
{
    painter_take(easel->painter, &easel->frame);
    painter_paint(easel->painter, budget, thrifty);
    size_t size = emulator_feed(&easel->emulator, easel->output.data, easel->output.size);
    assert_int_equal(size, easel->output.size);
    buffer_clear(&easel->output);
    return size;
}

static bool is_shown(const struct easel *easel, int column, int row)
{
    struct glyph glyph = easel->glyphs[row * COLUMNS + column];
    if (glyph.code != ' ' && glyph.code != LOWER_HALF) {
        struct glyph shown = emulator_glyph(&easel->emulator, column, row);
        return shown.code == glyph.code && (!glyph.code || (shown.foreground == glyph.foreground &&
                                                            shown.background == glyph.background));
    }
    uint32_t lower = glyph.code == ' ' ? glyph.background : glyph.foreground;
    return emulator_pixel(&easel->emulator, column, 2 * row) == glyph.background &&
           emulator_pixel(&easel->emulator, column, 2 * row + 1) == lower;
}

static int count_wrong(const struct easel *easel)
{
    int count = 0;
    for (int i = 0; i < CELLS; i++)
        count += !is_shown(easel, i % COLUMNS, i / COLUMNS);
    return count;
}

static uint32_t random_color(uint64_t *stream, enum color_depth depth)
{
    if (depth == COLOR_DEPTH_TRUE)
        return (uint32_t)check_random(stream, 0, WHITE);
    return xterm_color(check_random(stream, 16, 255));
}

static void scatter(struct easel *easel, uint64_t *stream, enum color_depth depth, int count)
{
    for (int i = 0; i < count; i++)
        easel->glyphs[check_random(stream, 0, CELLS - 1)] =
            (struct glyph){LOWER_HALF, random_color(stream, depth), random_color(stream, depth)};
}

/* These frames have far more pairs than are kept, so the pairs are collected along the way. */
static void check_noise(enum color_depth depth)
{
    uint64_t stream = 1;
    struct easel *easel = set_up(depth, true);
    for (int round = 0; round < 10; round++) {
        scatter(easel, &stream, depth, CELLS);
        show(easel, AMPLE, round % 2);
        assert_int_equal(count_wrong(easel), 0);
    }
    tear_down(easel);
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
    struct easel *easel = set_up(COLOR_DEPTH_256, true);
    easel->glyphs[5] = (struct glyph){LOWER_HALF, SAND, SKY};
    show(easel, AMPLE, false);
    easel->glyphs[5] = (struct glyph){UPPER_HALF, SKY, SAND + 1};
    easel->glyphs[6] = (struct glyph){LOWER_HALF, SKY, SKY};
    assert_false(painter_take(easel->painter, &easel->frame));
    assert_int_equal(show(easel, AMPLE, false), 0);
    tear_down(easel);
}

/* A grain is a move of at most 9 bytes and a character of 3; a colour would be 10 more. */
TEST(grains_of_one_shade_need_no_change_of_colour)
{
    const int grains = 1000;
    uint64_t stream = 2;
    struct easel *easel = set_up(COLOR_DEPTH_256, true);
    show(easel, AMPLE, true);
    for (int i = 0; i < grains; i++) {
        int kind = check_random(&stream, 0, 2);
        easel->glyphs[i * (CELLS / grains)] =
            (struct glyph){LOWER_HALF, kind == 0 ? SKY : SAND, kind == 1 ? SKY : SAND};
    }
    assert_between(show(easel, AMPLE, true), 3 * grains, 12 * grains);
    assert_int_equal(count_wrong(easel), 0);
    tear_down(easel);
}

TEST(a_small_budget_goes_to_panels_and_the_pointer_first)
{
    const unsigned budget = 6000;
    uint64_t stream = 3;
    struct easel *easel = set_up(COLOR_DEPTH_256, true);
    show(easel, AMPLE, false);
    easel->frame.pointer_column = 150;
    easel->frame.pointer_row = 40;
    scatter(easel, &stream, COLOR_DEPTH_256, 4 * CELLS);
    for (int column = 0; column < COLUMNS; column++)
        easel->glyphs[(ROWS - 1) * COLUMNS + column] = (struct glyph){' ', SAND, SAND};
    easel->glyphs[30 * COLUMNS] = (struct glyph){'x', WHITE, SKY};

    assert_between(show(easel, budget, false), 0.9 * budget, 1.1 * budget);
    assert_true(is_shown(easel, COLUMNS - 1, ROWS - 1));
    assert_true(is_shown(easel, 0, 30));
    assert_true(is_shown(easel, 150, 40));
    assert_true(count_wrong(easel) > CELLS / 2);

    while (painter_is_behind(easel->painter))
        assert_between(show(easel, budget, false), 0, 1.1 * budget);
    assert_int_equal(count_wrong(easel), 0);
    tear_down(easel);
}

TEST(a_busy_part_does_not_starve_the_rest)
{
    uint64_t stream = 4;
    struct easel *easel = set_up(COLOR_DEPTH_256, true);
    show(easel, AMPLE, false);
    for (int round = 0; round < 200; round++) {
        scatter(easel, &stream, COLOR_DEPTH_256, CELLS / 2);
        easel->glyphs[45 * COLUMNS] = (struct glyph){LOWER_HALF, SAND, WHITE};
        show(easel, 4000, false);
    }
    assert_true(is_shown(easel, 0, 45));
    tear_down(easel);
}

TEST(wide_characters_can_shift_by_a_column)
{
    struct easel *easel = set_up(COLOR_DEPTH_256, true);
    for (int shift = 0; shift < 4; shift++) {
        for (int column = 0; column < 12; column++) {
            bool inside = column >= shift % 3 && column < shift % 3 + 8;
            uint32_t code = !inside ? 'x' : (column - shift % 3) % 2 ? 0 : WIDE;
            easel->glyphs[column] = (struct glyph){code, WHITE, SKY};
        }
        show(easel, AMPLE, false);
        assert_int_equal(count_wrong(easel), 0);
    }
    tear_down(easel);
}

TEST(no_glyph_can_send_a_command)
{
    const uint32_t codes[] = {'\033', '\n', 0x9b, 0x202e, 0x301, 0xd800, UINT32_MAX};
    struct easel *easel = set_up(COLOR_DEPTH_256, true);
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        easel->glyphs[i] = (struct glyph){codes[i], WHITE, SKY};
    easel->glyphs[COLUMNS - 1] = (struct glyph){WIDE, WHITE, SKY};
    show(easel, AMPLE, false);
    assert_memory_equal(emulator_text(&easel->emulator), "??????? ", COUNT_OF(codes) + 1);
    assert_int_equal(emulator_glyph(&easel->emulator, COLUMNS - 1, 0).code, '?');
    tear_down(easel);
}

TEST(without_colours_light_is_reverse_and_lines_are_ascii)
{
    struct easel *easel = set_up(COLOR_DEPTH_NONE, false);
    easel->glyphs[0] = (struct glyph){0x250c, SAND, SKY};
    easel->glyphs[1] = (struct glyph){0x2500, SKY, SAND};
    show(easel, AMPLE, false);
    assert_memory_equal(emulator_text(&easel->emulator), "+- ", 3);
    assert_int_equal(emulator_glyph(&easel->emulator, 0, 0).background, 0);
    assert_int_equal(emulator_glyph(&easel->emulator, 1, 0).background, WHITE);
    assert_int_equal(emulator_glyph(&easel->emulator, 2, 0).background, 0);
    tear_down(easel);
}

TEST(among_8_colours_a_dark_character_still_shows)
{
    struct easel *easel = set_up(COLOR_DEPTH_8, true);
    easel->glyphs[0] = (struct glyph){'#', 0x202020, 0};
    show(easel, AMPLE, false);
    struct glyph shown = emulator_glyph(&easel->emulator, 0, 0);
    assert_int_not_equal(shown.foreground, shown.background);
    tear_down(easel);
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
