/* The cells that shapes cover. */
#include "model/shape.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 24 };

struct grid {
    uint8_t cells[SIDE][SIDE][SIDE]; /* how often each was covered, by z, y and x */
    int total;
};

static void cover(void *context, struct span span)
{
    struct grid *grid = context;
    for (int x = span.x; x < span.x + span.length; x++, grid->total++)
        assert_int_equal(grid->cells[span.z][span.y][x]++, 0);
}

static struct grid trace(const struct shape *shape, int depth)
{
    struct grid grid = {0};
    shape_trace(shape, &(struct region){.high = {SIDE, SIDE, depth}}, cover, &grid);
    return grid;
}

static struct shape random_line(uint64_t *stream, int depth)
{
    struct shape line = {.kind = SHAPE_LINE};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        line.from[axis] = check_random(stream, 0, (axis == AXIS_Z ? depth : SIDE) - 1);
        line.to[axis] = check_random(stream, 0, (axis == AXIS_Z ? depth : SIDE) - 1);
    }
    return line;
}

/* Gauss's circle problem: OEIS A000328, and A000605 for the sphere. */
TEST(a_ball_holds_the_cells_within_its_radius)
{
    static const int in_disc[] = {1, 5, 13, 29, 49, 81};
    static const int in_sphere[] = {1, 7, 33, 123, 257, 515};
    for (int radius = 0; radius < 6; radius++) {
        struct shape ball = {SHAPE_BALL, {10, 10, 0}, .radius = radius};
        assert_int_equal(trace(&ball, 1).total, in_disc[radius]);
        ball.from[AXIS_Z] = 10;
        assert_int_equal(trace(&ball, SIDE).total, in_sphere[radius]);
        ball.square = true;
        int side = 2 * radius + 1;
        assert_int_equal(trace(&ball, SIDE).total, side * side * side);
    }
}

/* Steps toward the line's end, a face at a time, for as long as the line goes on. */
static bool leads_to_its_end(const struct grid *grid, const struct shape *line)
{
    int at[3] = {line->from[0], line->from[1], line->from[2]};
    for (int axis = 0; axis < AXIS_COUNT;) {
        int step = (line->to[axis] > at[axis]) - (line->to[axis] < at[axis]);
        at[axis] += step;
        if (step && grid->cells[at[2]][at[1]][at[0]])
            axis = 0;
        else
            at[axis++] -= step;
    }
    return memcmp(at, line->to, sizeof at) == 0;
}

TEST(a_thin_line_is_a_shortest_path_of_cells_joined_by_faces)
{
    uint64_t stream = 2;
    for (int round = 0; round < 400; round++) {
        int depth = round % 2 ? SIDE : 1;
        struct shape line = random_line(&stream, depth);
        struct grid grid = trace(&line, depth);
        int moves = 0;
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            moves += abs(line.to[axis] - line.from[axis]);
        assert_int_equal(grid.total, moves + 1);
        assert_true(leads_to_its_end(&grid, &line));
    }
}

static void mark(void *context, struct span span)
{
    memset(&((struct grid *)context)->cells[span.z][span.y][span.x], 1, (size_t)span.length);
}

TEST(a_thick_line_is_its_tip_set_down_on_every_cell_of_the_thin_one)
{
    uint64_t stream = 3;
    for (int round = 0; round < 100; round++) {
        struct shape line = random_line(&stream, 1);
        struct grid spine = trace(&line, 1);
        struct grid stamped = {0};
        line.radius = check_random(&stream, 1, 12) / 2.0;
        line.square = round % 2;
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            struct shape tip = {
                SHAPE_BALL, {cell % SIDE, cell / SIDE}, {0}, line.radius, line.square};
            if (spine.cells[0][cell / SIDE][cell % SIDE])
                shape_trace(&tip, &(struct region){.high = {SIDE, SIDE, 1}}, mark, &stamped);
        }
        struct grid drawn = trace(&line, 1);
        assert_memory_equal(drawn.cells, stamped.cells, sizeof drawn.cells);
    }
}

TEST(shapes_from_far_outside_are_clipped)
{
    struct shape line = {SHAPE_LINE, {-SHAPE_REACH, 3}, {SHAPE_REACH, 3}};
    struct shape ball = {SHAPE_BALL, {-SHAPE_REACH / 2, 0}, .radius = SHAPE_REACH};
    struct shape box = {SHAPE_BOX, {SIDE, 0, 0}, {SHAPE_REACH, 5, 1}};
    assert_int_equal(trace(&line, 1).total, SIDE);
    assert_int_equal(trace(&ball, 1).total, SIDE * SIDE);
    assert_int_equal(trace(&box, 1).total, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_holds_the_cells_within_its_radius),
        cmocka_unit_test(a_thin_line_is_a_shortest_path_of_cells_joined_by_faces),
        cmocka_unit_test(a_thick_line_is_its_tip_set_down_on_every_cell_of_the_thin_one),
        cmocka_unit_test(shapes_from_far_outside_are_clipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
