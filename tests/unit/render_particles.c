/* Particles and bodies in two dimensions. */
#include "render/color.h"
#include "support/check.h"
#include "support/easel.h"

#include <math.h>

static struct posed_part rod(float x, float y, float half_length, float radius, float angle)
{
    return (struct posed_part){
        .color = 0xaf5f00,
        .centre = {x, y, 0.5F},
        .axes = {{cosf(angle), sinf(angle), 0}, {-sinf(angle), cosf(angle), 0}, {0, 0, 1}},
        .half = {half_length},
        .radius = radius};
}

TEST(a_pool_has_its_true_area_and_fills_its_corners_at_any_scale)
{
    struct easel *easel = easel_open(DRAW_PARTICLES, 40, 40, 1);
    easel_box(easel, WATER, 0, 0, 40, 20);
    for (int side = 20; side <= 200; side += 15) {
        double scale = side / 40.0;
        easel_draw(easel, side, side);
        assert_near(easel_area(easel, WATER) / (scale * scale), 800, 40 * 0.5);
        assert_int_equal(canvas_at(&easel->canvas, 0, side - 1)->material, WATER);
    }
    easel_close(easel);
}

TEST(a_lone_particle_shows_in_every_look)
{
    static const char *const looks[] = {"finished", "pixel", "density", "particles"};
    struct easel *easel = easel_open(DRAW_PARTICLES, 20, 20, 1);
    easel_box(easel, WATER, 10, 10, 1, 1);
    for (int i = 0; i < 4; i++) {
        easel_look(easel, "look", looks[i]);
        for (int side = 20; side <= 100; side += 40) {
            easel_draw(easel, side, side);
            assert_int_not_equal(easel_pixel(easel, 10.5, 10.5, 0).material, MATERIAL_AIR);
            assert_int_equal(easel_pixel(easel, 13.5, 10.5, 0).material, MATERIAL_AIR);
        }
    }
    easel_close(easel);
}

TEST(each_fluid_keeps_its_colour)
{
    struct easel *easel = easel_open(DRAW_PARTICLES, 20, 20, 1);
    easel_box(easel, WATER, 0, 0, 20, 8);
    easel_box(easel, OIL, 0, 8, 20, 6);
    easel_draw(easel, 60, 60);
    struct pixel water = easel_pixel(easel, 10, 7.3, 0);
    struct pixel oil = easel_pixel(easel, 10, 8.7, 0);
    assert_int_equal(water.material, WATER);
    assert_int_equal(oil.material, OIL);
    assert_true(color_split(water.color).blue > 3 * color_split(water.color).red);
    assert_true(color_split(oil.color).red > 3 * color_split(oil.color).blue);
    easel_close(easel);
}

TEST(liquid_meets_a_thin_wall_and_does_not_show_beyond_it)
{
    struct easel *easel = easel_open(DRAW_PARTICLES, 20, 20, 1);
    easel_box(easel, WATER, 0, 0, 10, 15);
    easel_box(easel, MATERIAL_WALL, 10, 0, 1, 20);
    for (int scale = 1; scale <= 6; scale++) {
        easel_draw(easel, 20 * scale, 20 * scale);
        assert_int_equal(easel_pixel(easel, 9.99, 5, 0).material, WATER);
        assert_exactly(easel_area(easel, MATERIAL_WALL), 20 * scale * scale);
        assert_int_equal(easel_pixel(easel, 11.01, 5, 0).material, MATERIAL_AIR);
    }
    easel_close(easel);
}

TEST(fast_liquid_foams_at_its_surface)
{
    struct easel *easel = easel_open(DRAW_PARTICLES, 20, 20, 1);
    easel->view.cell_metres = 0.01;
    easel->view.step_seconds = 1.0 / 60;
    easel_box(easel, WATER, 0, 0, 20, 10);
    easel_draw(easel, 60, 60);
    float calm = color_split(easel_pixel(easel, 10, 9.8, 0).color).red;
    for (size_t i = 0; i < easel->particle_count; i++)
        easel->particles[i].velocity[AXIS_X] = 3;
    easel_draw(easel, 60, 60);
    assert_true(color_split(easel_pixel(easel, 10, 9.8, 0).color).red > calm + 60);
    assert_true(color_split(easel_pixel(easel, 10, 4, 0).color).red < 60);
    easel_close(easel);
}

TEST(particle_pressure_is_mapped_in_pascals)
{
    struct easel *easel = easel_open(DRAW_PARTICLES, 10, 10, 1);
    easel_box(easel, WATER, 0, 0, 10, 10);
    for (size_t i = 0; i < easel->particle_count; i++)
        easel->particles[i].pressure = 2000;
    easel_look(easel, "map", "pressure");
    easel_draw(easel, 20, 20);
    assert_string_equal(easel->legend.unit, "Pa");
    assert_exactly(easel->legend.max, 2000);
    assert_int_equal(easel_pixel(easel, 5, 5, 0).color, easel->legend.colors[LEGEND_COLORS - 1]);
    easel_close(easel);
}

TEST(a_ball_covers_its_area)
{
    struct easel *easel = easel_open(DRAW_PARTICLES, 30, 30, 1);
    easel->parts[easel->part_count++] = rod(15, 15, 0, 8, 0);
    easel_draw(easel, 120, 120);
    assert_near(easel_area(easel, MATERIAL_WALL) / 16, PI * 64, 3);
    uint64_t upright = easel_hash(easel);
    easel->parts[0] = rod(15, 15, 0, 8, 0.5F);
    easel_draw(easel, 120, 120);
    assert_int_not_equal(easel_hash(easel), upright);
    easel_close(easel);
}

static int count_blended(const struct easel *easel)
{
    int count = 0;
    for (int i = 0; i < easel->canvas.width * easel->canvas.height; i++)
        count += easel->canvas.pixels[i].material == MATERIAL_AIR &&
                 easel->canvas.pixels[i].color != easel->view.appearances[MATERIAL_AIR].color;
    return count;
}

TEST(only_a_smooth_picture_blends_edges_into_the_air)
{
    struct easel *easel = easel_open(DRAW_PARTICLES, 30, 30, 1);
    easel->parts[easel->part_count++] = rod(20, 20, 0, 6, 0);
    easel_box(easel, WATER, 3, 3, 6, 6);
    easel_draw(easel, 90, 90);
    assert_int_equal(count_blended(easel), 0);
    easel->framing.smooth = true;
    easel_redraw(easel);
    assert_true(count_blended(easel) > 20);
    easel_close(easel);
}

TEST(a_thin_body_is_unbroken_in_a_reduced_picture)
{
    struct easel *easel = easel_open(DRAW_PARTICLES, 160, 160, 1);
    easel->parts[easel->part_count++] = rod(80, 80, 200, 0.5F, 0.4F);
    easel_draw(easel, 40, 40);
    for (int x = 0; x < 40; x++) {
        int count = 0;
        for (int y = 0; y < 40; y++)
            count += canvas_at(&easel->canvas, x, y)->material == MATERIAL_WALL;
        assert_in_range(count, 1, 2);
    }
    easel_close(easel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pool_has_its_true_area_and_fills_its_corners_at_any_scale),
        cmocka_unit_test(a_lone_particle_shows_in_every_look),
        cmocka_unit_test(each_fluid_keeps_its_colour),
        cmocka_unit_test(liquid_meets_a_thin_wall_and_does_not_show_beyond_it),
        cmocka_unit_test(fast_liquid_foams_at_its_surface),
        cmocka_unit_test(particle_pressure_is_mapped_in_pascals),
        cmocka_unit_test(a_ball_covers_its_area),
        cmocka_unit_test(only_a_smooth_picture_blends_edges_into_the_air),
        cmocka_unit_test(a_thin_body_is_unbroken_in_a_reduced_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
