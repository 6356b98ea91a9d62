/* The pixels under the mouse, for glyphs of several shapes. */
#include "tui/pointer.h"
#include "support/check.h"

#include <stdlib.h>

static const struct area picture = {0, 1, 10, 5};
static const struct glyph_shape shapes[] = {{1, 2}, {2, 3}, {9, 18}};

enum { SHAPE_COUNT = sizeof shapes / sizeof *shapes };

TEST(the_mouse_reaches_both_corners_of_the_picture)
{
    for (const struct glyph_shape *shape = shapes; shape < shapes + SHAPE_COUNT; shape++) {
        struct pointer first = pointer_at_mouse(picture, *shape, 0, 1);
        struct pointer last = pointer_at_mouse(picture, *shape, 9, 5);
        assert_true(first.shown && last.shown);
        assert_int_equal(first.x, 0);
        assert_int_equal(first.y, 0);
        assert_int_equal(last.x, picture.columns * shape->width - 1);
        assert_int_equal(last.y, picture.rows * shape->height - 1);
    }
}

TEST(the_mouse_covers_its_whole_glyph)
{
    for (const struct glyph_shape *shape = shapes; shape < shapes + SHAPE_COUNT; shape++) {
        struct pointer pointer = pointer_at_mouse(picture, *shape, 4, 3);
        assert_int_equal(pointer.far_x / shape->width, 4);
        assert_int_equal(pointer.far_y / shape->height, 2);
        assert_int_equal(abs(pointer.x - pointer.far_x) + 1, shape->width);
        assert_int_equal(abs(pointer.y - pointer.far_y) + 1, shape->height);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mouse_reaches_both_corners_of_the_picture),
        cmocka_unit_test(the_mouse_covers_its_whole_glyph),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
