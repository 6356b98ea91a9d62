#include "scene/place.h"

#include <math.h>
#include <string.h>

/* 10% + 20% must reach the same edge as 30%, although doubles cannot hold them exactly. */
#define EDGE_SLACK 1e-7

bool place_length(struct number length, int side, double *cells, struct error *error)
{
    char text[NUMBER_SIZE];
    if (isnan(length.value))
        return length_parse(number_format(length, text), &length, error);
    *cells = length.is_percentage ? length.value * side / 100 : length.value;
    return fabs(*cells) <= SHAPE_REACH ||
           FAIL_INPUT(error, "%s is out of reach; the limit is %d cells",
                      number_format(length, text), SHAPE_REACH);
}

static int round_down(double cells)
{
    return (int)floor(cells + EDGE_SLACK);
}

static bool resolve_axes(const struct number *lengths, const struct extent *extent, double cells[3],
                         struct error *error)
{
    for (int axis = 0; axis < extent->dimensions; axis++)
        if (!place_length(lengths[axis], extent->size[axis], &cells[axis], error))
            return false;
    return true;
}

static bool resolve_point(const struct number *lengths, const struct extent *extent, int point[3],
                          struct error *error)
{
    double exact[3] = {0};
    if (!resolve_axes(lengths, extent, exact, error))
        return false;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        point[axis] = round_down(exact[axis]);
    return true;
}

static bool resolve_radius(struct number length, const struct extent *extent, double *radius,
                           struct error *error)
{
    char text[NUMBER_SIZE];
    return place_length(length, extent_shortest(extent), radius, error) &&
           (*radius >= 0 ||
            FAIL_INPUT(error, "the radius %s is negative", number_format(length, text)));
}

static bool miscounted(const struct command *command, int count, const struct extent *extent,
                       const char *wanted_2d, const char *wanted_3d, struct error *error)
{
    return FAIL_INPUT(error, "%s needs %s in a %dD world, but has %d number%s", command->verb->name,
                      extent->dimensions == 3 ? wanted_3d : wanted_2d, extent->dimensions, count,
                      count == 1 ? "" : "s");
}

bool place_point(const struct command *command, const struct lengths *lengths,
                 const struct extent *extent, int point[3], struct error *error)
{
    if (lengths->count != extent->dimensions)
        return miscounted(command, lengths->count, extent, "X Y", "X Y Z", error);
    return resolve_point(lengths->items, extent, point, error);
}

bool place_box(const struct command *command, const struct lengths *lengths,
               const struct extent *extent, struct region *box, struct error *error)
{
    if (lengths->count != 2 * extent->dimensions)
        return miscounted(command, lengths->count, extent, "X Y W H", "X Y Z W H D", error);

    const struct number *side_lengths = lengths->items + extent->dimensions;
    double corner[3] = {0, 0, 0};
    double sides[3] = {1, 1, 1};
    char text[NUMBER_SIZE];
    if (!resolve_axes(lengths->items, extent, corner, error) ||
        !resolve_axes(side_lengths, extent, sides, error))
        return false;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (sides[axis] < 0)
            return FAIL_INPUT(error, "the side %s of a box is negative",
                              number_format(side_lengths[axis], text));
        box->low[axis] = round_down(corner[axis]);
        box->high[axis] = round_down(corner[axis] + sides[axis]);
    }
    return true;
}

bool place_shape(const struct command *command, const struct lengths *lengths,
                 const struct extent *extent, struct shape *shape, struct error *error)
{
    struct region box;
    if (shape->kind == SHAPE_BOX) {
        if (!place_box(command, lengths, extent, &box, error))
            return false;
        memcpy(shape->from, box.low, sizeof box.low);
        memcpy(shape->to, box.high, sizeof box.high);
        return true;
    }
    bool is_line = shape->kind == SHAPE_LINE;
    int count = lengths->count, coordinates = (is_line ? 2 : 1) * extent->dimensions;
    if (!is_line && count != coordinates + 1)
        return miscounted(command, count, extent, "X Y R", "X Y Z R", error);
    if (count != coordinates && count != coordinates + 1)
        return miscounted(command, count, extent, "X0 Y0 X1 Y1 [R]", "X0 Y0 Z0 X1 Y1 Z1 [R]",
                          error);
    return resolve_point(lengths->items, extent, shape->from, error) &&
           (!is_line ||
            resolve_point(lengths->items + extent->dimensions, extent, shape->to, error)) &&
           (count == coordinates ||
            resolve_radius(lengths->items[coordinates], extent, &shape->radius, error));
}

bool place_extent(const char *const *words, int count, struct extent *extent, struct error *error)
{
    if (count != 2 && count != 3)
        return FAIL_INPUT(error, "a size has two or three sides");
    *extent = (struct extent){count, {1, 1, 1}};
    for (int axis = 0; axis < count; axis++) {
        uint64_t side;
        if (!text_to_count(words[axis], EXTENT_SIDE_LIMIT, &side, error) || side == 0)
            return FAIL_INPUT(error, "a size cannot have the side \"%s\"; it takes 1..%d cells",
                              words[axis], EXTENT_SIDE_LIMIT);
        extent->size[axis] = (int)side;
    }
    return true;
}
