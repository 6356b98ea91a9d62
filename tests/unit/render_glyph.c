/* Pixels to terminal cells. */
#include "render/glyph.h"
#include "support/check.h"

enum { AIR = 0x080810, BLUE = 0x0087ff, GREY = 0x767676, LIQUID = 2 };

static const struct glyph_style rich = {COLOR_DEPTH_256, true};

/* After air and wall, the four kinds of material take turns, all in one colour. */
static struct glyph convert(struct pixel top, struct pixel bottom, struct glyph_style style)
{
    struct appearance appearances[MATERIAL_LIMIT] = {{KIND_GAS, AIR}, {KIND_FIXED, GREY}};
    for (int material = LIQUID; material < MATERIAL_LIMIT; material++)
        appearances[material] = (struct appearance){(enum material_kind)((material - 1) % 4), BLUE};
    struct pixel pixels[2] = {top, bottom};
    struct glyph glyph;
    glyphs_from_canvas(&(struct canvas){1, 2, pixels, 2}, appearances, style, &glyph);
    return glyph;
}

static struct pixel water(int quarters)
{
    if (quarters <= 0)
        return pixel_solid(AIR, MATERIAL_AIR);
    return quarters >= PIXEL_FULL ? pixel_solid(BLUE, LIQUID)
                                  : (struct pixel){BLUE, AIR, (uint8_t)quarters, LIQUID};
}

TEST(a_rising_level_goes_through_the_eighth_blocks)
{
    for (int eighths = 1; eighths < 8; eighths++) {
        struct glyph glyph = convert(water(eighths - PIXEL_FULL), water(eighths), rich);
        assert_int_equal(glyph.code, U"▁▂▃▄▅▆▇"[eighths - 1]);
        assert_int_equal(glyph.foreground, BLUE);
        assert_int_equal(glyph.background, AIR);
    }
}

TEST(two_pixels_alike_are_a_space)
{
    struct glyph glyph = convert(water(PIXEL_FULL), water(PIXEL_FULL), rich);
    assert_int_equal(glyph.code, ' ');
    assert_int_equal(glyph.background, BLUE);
}

TEST(a_film_on_a_wall_shows_and_so_does_the_wall)
{
    struct glyph glyph = convert(water(1), pixel_solid(GREY, MATERIAL_WALL), rich);
    assert_int_equal(glyph.code, U'▄');
    assert_int_equal(glyph.foreground, GREY);
    assert_in_range(glyph.background & 0xff, 0x80, 0xff);
}

TEST(without_colour_each_material_has_a_character_of_its_own)
{
    enum { MATERIALS = 48 };
    for (int unicode = 0; unicode <= 1; unicode++) {
        uint32_t codes[MATERIALS];
        for (int material = 0; material < MATERIALS; material++) {
            struct pixel pixel = pixel_solid(BLUE, (uint8_t)material);
            codes[material] =
                convert(pixel, pixel, (struct glyph_style){COLOR_DEPTH_NONE, unicode}).code;
            for (int other = 0; other < material; other++)
                assert_int_not_equal(codes[material], codes[other]);
        }
    }
}

TEST(in_eight_colours_materials_of_one_hue_differ)
{
    struct glyph_style style = {COLOR_DEPTH_8, true};
    struct pixel other = pixel_solid(BLUE, LIQUID + 4);
    assert_int_not_equal(convert(water(PIXEL_FULL), water(PIXEL_FULL), style).code,
                         convert(other, other, style).code);
}

TEST(in_eight_colours_the_first_material_of_a_hue_is_a_block)
{
    struct glyph glyph = convert(water(0), water(3), (struct glyph_style){COLOR_DEPTH_8, true});
    assert_int_equal(glyph.code, U'▃');
    assert_int_equal(glyph.foreground, BLUE);
}

TEST(ascii_is_ascii_and_hides_no_material)
{
    uint64_t stream = 1;
    for (int round = 0; round < 2000; round++) {
        struct pixel pixels[2] = {water(check_random(&stream, 0, 4)),
                                  water(check_random(&stream, 0, 4))};
        pixels[round % 2].material = (uint8_t)check_random(&stream, 1, MATERIAL_LIMIT - 1);
        if (round % 3 == 0)
            pixels[round % 2] =
                pixel_solid((uint32_t)check_random(&stream, 0x60, 0xff) * 0x010101, PIXEL_SHADED);
        struct glyph_style style = {(enum color_depth)check_random(&stream, 0, 3), false};
        assert_in_range(convert(pixels[0], pixels[1], style).code, '!', '~');
    }
}

TEST(a_picture_of_odd_height_ends_in_air)
{
    struct appearance appearances[MATERIAL_LIMIT] = {{KIND_GAS, AIR}};
    struct pixel pixels[3] = {water(4), water(4), water(4)};
    struct glyph glyphs[2];
    glyphs_from_canvas(&(struct canvas){1, 3, pixels, 3}, appearances, rich, glyphs);
    assert_int_equal(glyphs[1].code, U'▄');
    assert_int_equal(glyphs[1].foreground, AIR);
    assert_int_equal(glyphs[1].background, BLUE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rising_level_goes_through_the_eighth_blocks),
        cmocka_unit_test(two_pixels_alike_are_a_space),
        cmocka_unit_test(a_film_on_a_wall_shows_and_so_does_the_wall),
        cmocka_unit_test(without_colour_each_material_has_a_character_of_its_own),
        cmocka_unit_test(in_eight_colours_materials_of_one_hue_differ),
        cmocka_unit_test(in_eight_colours_the_first_material_of_a_hue_is_a_block),
        cmocka_unit_test(ascii_is_ascii_and_hides_no_material),
        cmocka_unit_test(a_picture_of_odd_height_ends_in_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
