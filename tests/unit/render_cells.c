/* Grains, fill levels, colour maps and markers. */
#include "render/color.h"
#include "support/check.h"
#include "support/easel.h"

static float luma_at(const struct easel *easel, int x, int y)
{
    return color_luma(easel_pixel(easel, x + 0.5, y + 0.5, 0).color);
}

static int count_shades(const struct easel *easel, int material)
{
    uint32_t shades[64];
    int count = 0;
    for (int i = 0; i < easel->canvas.width * easel->canvas.height && count < 64; i++) {
        struct pixel pixel = easel->canvas.pixels[i];
        int known = 0;
        while (known < count && shades[known] != pixel.color)
            known++;
        if (pixel.material == material && known == count)
            shades[count++] = pixel.color;
    }
    return count;
}

TEST(sand_has_a_few_shades)
{
    struct easel *easel = easel_open(DRAW_GRAINS, 60, 40, 1);
    easel_box(easel, SAND, 0, 0, 60, 30);
    easel_draw(easel, 60, 40);
    assert_in_range(count_shades(easel, SAND), 3, 8);
    easel_close(easel);
}

TEST(a_flat_picture_has_one_shade_a_material)
{
    struct easel *easel = easel_open(DRAW_GRAINS, 80, 40, 1);
    for (int material = MATERIAL_WALL; material < EASEL_MATERIAL_COUNT; material++)
        easel_box(easel, material, 10 * material - 10, 0, 10, 30);
    easel->framing.flat = true;
    easel_draw(easel, 80, 40);
    for (int material = MATERIAL_AIR; material < EASEL_MATERIAL_COUNT; material++)
        assert_int_equal(count_shades(easel, material), 1);
    easel_close(easel);
}

TEST(the_inside_of_a_moving_heap_does_not_change)
{
    struct easel *easel = easel_open(DRAW_GRAINS, 40, 40, 1);
    uint32_t colors[2][10];
    for (int frame = 0; frame < 2; frame++) {
        easel_box(easel, MATERIAL_AIR, 0, 0, 40, 40);
        easel_box(easel, SAND, 5 + frame, 10 - 3 * frame, 25, 25);
        easel_draw(easel, 40, 40);
        for (int i = 0; i < 10; i++)
            colors[frame][i] = easel_pixel(easel, 10.5 + i, 15.5 + i, 0).color;
    }
    assert_memory_equal(colors[0], colors[1], sizeof colors[0]);
    easel_close(easel);
}

TEST(fire_is_brightest_in_its_midst_and_lights_the_air)
{
    struct easel *easel = easel_open(DRAW_GRAINS, 60, 40, 1);
    easel_box(easel, FIRE, 10, 10, 9, 9);
    easel_box(easel, FIRE, 30, 30, 1, 1);
    easel_draw(easel, 60, 40);
    assert_true(luma_at(easel, 14, 14) > luma_at(easel, 30, 30) + 0.2F);
    assert_true(luma_at(easel, 19, 14) > luma_at(easel, 50, 14) + 0.05F);
    assert_int_equal(easel_pixel(easel, 19.5, 14.5, 0).material, MATERIAL_AIR);
    easel_close(easel);
}

TEST(gas_closes_into_a_cloud_that_stays_behind_a_thin_wall)
{
    struct easel *easel = easel_open(DRAW_GRAINS, 30, 20, 1);
    for (int i = 0; i < 15 * 20; i += 2)
        easel_box(easel, STEAM, i % 15, i / 15, 1, 1);
    easel_box(easel, MATERIAL_WALL, 15, 0, 1, 20);
    easel_draw(easel, 30, 20);
    for (int y = 2; y < 18; y++) {
        assert_between(luma_at(easel, 7, y), 0.35, 0.8);
        assert_exactly(luma_at(easel, 16, y), luma_at(easel, 29, y));
    }
    easel_close(easel);
}

TEST(liquid_darkens_with_depth_and_a_raft_casts_no_streak)
{
    struct easel *easel = easel_open(DRAW_FILL_LEVELS, 40, 40, 1);
    easel_box(easel, WATER, 0, 0, 40, 30);
    easel_box(easel, MATERIAL_WALL, 18, 30, 3, 10);
    easel_draw(easel, 40, 40);
    assert_true(luma_at(easel, 5, 29) > luma_at(easel, 5, 20));
    assert_true(luma_at(easel, 5, 20) > luma_at(easel, 5, 2));
    assert_near(luma_at(easel, 19, 20), luma_at(easel, 5, 20), 0.03);
    easel_close(easel);
}

TEST(a_level_is_drawn_to_a_quarter_of_a_pixel)
{
    struct easel *easel = easel_open(DRAW_FILL_LEVELS, 1, 8, 1);
    easel_box(easel, WATER, 0, 0, 1, 4);
    for (int scale = 1; scale <= 5; scale++) {
        for (int twentieths = 3; twentieths <= 20; twentieths++) {
            easel_cell(easel, 0, 3, 0)->amount = twentieths / 20.0;
            easel_draw(easel, scale, 8 * scale);
            assert_near(easel_area(easel, WATER) / scale, (3 + twentieths / 20.0) * scale, 0.126);
        }
    }
    easel_close(easel);
}

TEST(a_column_of_partly_filled_cells_has_no_gaps)
{
    struct easel *easel = easel_open(DRAW_FILL_LEVELS, 3, 20, 1);
    for (int y = 0; y < 20; y++)
        easel_fill(easel, (struct region){{1, y, 0}, {2, y + 1, 1}}, WATER, 0.1 + y % 7 * 0.14);
    easel_draw(easel, 9, 60);
    for (int y = 3; y < 60; y++) {
        assert_int_equal(canvas_at(&easel->canvas, 4, y)->material, WATER);
        assert_int_equal(canvas_at(&easel->canvas, 4, y)->fill, PIXEL_FULL);
    }
    easel_close(easel);
}

TEST(a_steady_stream_is_seen_to_move)
{
    struct easel *easel = easel_open(DRAW_FILL_LEVELS, 10, 30, 1);
    easel_fill(easel, (struct region){{4, 0, 0}, {6, 30, 1}}, WATER, 0.3);
    easel_draw(easel, 10, 30);
    uint64_t first = easel_hash(easel);
    easel->view.step += 6;
    easel_draw(easel, 10, 30);
    assert_int_not_equal(easel_hash(easel), first);
    easel_close(easel);
}

TEST(the_pressure_map_agrees_with_its_legend)
{
    struct easel *easel = easel_open(DRAW_FILL_LEVELS, 4, 50, 1);
    easel_box(easel, WATER, 0, 0, 4, 41);
    for (int i = 0; i < 4 * 41; i++)
        easel_cell(easel, i % 4, i / 4, 0)->pressure = (float)(int)(40 - i / 4);
    easel_draw(easel, 4, 50);
    assert_null(easel->legend.name);
    easel_look(easel, "map", "pressure");
    easel_draw(easel, 4, 50);
    assert_string_equal(easel->legend.name, "pressure");
    assert_exactly(easel->legend.max, 40);
    assert_int_equal(easel_pixel(easel, 1, 0.5, 0).color, easel->legend.colors[LEGEND_COLORS - 1]);
    assert_int_equal(easel_pixel(easel, 1, 40.5, 0).color, easel->legend.colors[0]);
    for (int i = 1; i < LEGEND_COLORS; i++)
        assert_true(color_luma(easel->legend.colors[i]) > color_luma(easel->legend.colors[i - 1]));
    easel_close(easel);
}

static double top_of_scale(struct easel *easel, float speed)
{
    easel_cell(easel, 0, 0, 0)->velocity[AXIS_X] = speed;
    easel_draw(easel, 1, 1);
    return easel->legend.max;
}

TEST(a_scale_is_in_physical_units_and_holds_while_it_serves)
{
    struct easel *easel = easel_open(DRAW_FILL_LEVELS, 1, 1, 1);
    easel_box(easel, WATER, 0, 0, 1, 1);
    easel_look(easel, "map", "speed");
    easel->view.cell_metres = 0.1;
    easel->view.step_seconds = 0.01;
    assert_near(top_of_scale(easel, 0.39F), 4, 1e-9);
    assert_string_equal(easel->legend.unit, "m/s");
    assert_near(top_of_scale(easel, 0.42F), 4, 1e-9);
    assert_near(top_of_scale(easel, 0.19F), 4, 1e-9);
    assert_near(top_of_scale(easel, 0.09F), 1, 1e-9);
    easel_close(easel);
}

TEST(the_flow_map_tells_directions_apart)
{
    struct easel *easel = easel_open(DRAW_FILL_LEVELS, 5, 1, 1);
    easel_box(easel, WATER, 0, 0, 5, 1);
    for (int x = 0; x < 4; x++)
        easel_cell(easel, x, 0, 0)->velocity[x % 2] = x < 2 ? 0.5F : -0.5F;
    easel_look(easel, "map", "flow");
    easel_draw(easel, 5, 1);
    assert_int_equal(count_shades(easel, PIXEL_SHADED), 5);
    uint64_t first = easel_hash(easel);
    easel->view.step += 6; /* the pulse leaves the first cell */
    easel_draw(easel, 5, 1);
    assert_int_not_equal(easel_hash(easel), first);
    assert_int_equal(easel->canvas.pixels[0].color, easel->legend.colors[0]);
    easel_close(easel);
}

TEST(every_marker_shows_even_when_smaller_than_a_pixel)
{
    struct easel *easel = easel_open(DRAW_GRAINS, 200, 200, 1);
    easel_look(easel, "chunks", "on");
    easel_draw(easel, 20, 20);
    uint64_t bare = easel_hash(easel);
    easel->marker_count = 1;
    for (int kind = MARKER_SOURCE; kind <= MARKER_CHUNK; kind++) {
        easel->markers[0] =
            (struct marker){(enum marker_kind)kind, {{199, 0, 0}, {200, 1, 1}}, WATER};
        easel_draw(easel, 20, 20);
        assert_int_not_equal(easel_hash(easel), bare);
    }
    easel_look(easel, "chunks", "off");
    easel_redraw(easel);
    assert_int_equal(easel_hash(easel), bare);
    easel_close(easel);
}

TEST(chunks_are_tinted_by_stripe)
{
    struct easel *easel = easel_open(DRAW_GRAINS, 20, 20, 1);
    easel_look(easel, "chunks", "on");
    easel->markers[0] = (struct marker){MARKER_CHUNK, {{0, 0, 0}, {10, 10, 1}}, 0};
    easel->markers[1] = (struct marker){MARKER_CHUNK, {{10, 0, 0}, {20, 10, 1}}, 0};
    easel->markers[2] = (struct marker){MARKER_CHUNK, {{0, 10, 0}, {10, 20, 1}}, 1};
    easel->marker_count = 3;
    easel_draw(easel, 20, 20);
    assert_int_equal(easel_pixel(easel, 5, 5, 0).color, easel_pixel(easel, 15, 5, 0).color);
    assert_int_not_equal(easel_pixel(easel, 5, 5, 0).color, easel_pixel(easel, 5, 15, 0).color);
    assert_int_not_equal(easel_pixel(easel, 5, 15, 0).color, easel_pixel(easel, 15, 15, 0).color);
    easel_close(easel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sand_has_a_few_shades),
        cmocka_unit_test(a_flat_picture_has_one_shade_a_material),
        cmocka_unit_test(the_inside_of_a_moving_heap_does_not_change),
        cmocka_unit_test(fire_is_brightest_in_its_midst_and_lights_the_air),
        cmocka_unit_test(gas_closes_into_a_cloud_that_stays_behind_a_thin_wall),
        cmocka_unit_test(liquid_darkens_with_depth_and_a_raft_casts_no_streak),
        cmocka_unit_test(a_level_is_drawn_to_a_quarter_of_a_pixel),
        cmocka_unit_test(a_column_of_partly_filled_cells_has_no_gaps),
        cmocka_unit_test(a_steady_stream_is_seen_to_move),
        cmocka_unit_test(the_pressure_map_agrees_with_its_legend),
        cmocka_unit_test(a_scale_is_in_physical_units_and_holds_while_it_serves),
        cmocka_unit_test(the_flow_map_tells_directions_apart),
        cmocka_unit_test(every_marker_shows_even_when_smaller_than_a_pixel),
        cmocka_unit_test(chunks_are_tinted_by_stripe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
