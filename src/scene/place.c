#include "scene/place.h"

#include <math.h>
#include <string.h>

/* 10% + 20% must reach the same edge as 30%, although doubles cannot hold them exactly. */
#define EDGE_SLACK 1e-7

bool place_length(const char *word, int length, double *cells, struct error *error)
{
    char number[NAME_SIZE];
    size_t size = strlen(word);
    bool percentage = size > 1 && size < sizeof number && word[size - 1] == '%';
    if (percentage)
        text_copy(number, size, word);
    if (!text_to_number(percentage ? number : word, cells, error))
        return false;
    if (percentage)
        *cells = *cells * length / 100;
    return fabs(*cells) <= SHAPE_REACH ||
           FAIL_INPUT(error, "%s is out of reach; the limit is %d cells", word, SHAPE_REACH);
}

static int round_down(double cells)
{
    return (int)floor(cells + EDGE_SLACK);
}

static bool read_lengths(const char *const *words, const struct extent *extent, double lengths[3],
                         struct error *error)
{
    for (int axis = 0; axis < extent->dimensions; axis++)
        if (!place_length(words[axis], extent->size[axis], &lengths[axis], error))
            return false;
    return true;
}

static bool read_point(const char *const *words, const struct extent *extent, int point[3],
                       struct error *error)
{
    double exact[3] = {0};
    if (!read_lengths(words, extent, exact, error))
        return false;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        point[axis] = round_down(exact[axis]);
    return true;
}

static bool read_radius(const char *word, const struct extent *extent, double *radius,
                        struct error *error)
{
    return place_length(word, extent_shortest(extent), radius, error) &&
           (*radius >= 0 || FAIL_INPUT(error, "the radius %s is negative", word));
}

static bool miscounted(const struct command *command, int first, const struct extent *extent,
                       const char *const wanted[2], struct error *error)
{
    int given = command->word_count - first;
    if (given < 0)
        return command_misused(command, error);
    return FAIL_INPUT(error, "%s needs %s in a %dD world, but has %d number%s",
                      syntax_table[command->verb].name, wanted[extent->dimensions == 3],
                      extent->dimensions, given, given == 1 ? "" : "s");
}

bool place_point(const struct command *command, int first, const struct extent *extent,
                 int point[3], struct error *error)
{
    static const char *const wanted[] = {"X Y", "X Y Z"};
    if (command->word_count - first != extent->dimensions)
        return miscounted(command, first, extent, wanted, error);
    return read_point(command->words + first, extent, point, error);
}

bool place_box(const struct command *command, int first, const struct extent *extent,
               struct region *box, struct error *error)
{
    static const char *const wanted[] = {"X Y W H", "X Y Z W H D"};
    if (command->word_count - first != 2 * extent->dimensions)
        return miscounted(command, first, extent, wanted, error);

    const char *const *side_words = command->words + first + extent->dimensions;
    double corner[3] = {0, 0, 0};
    double sides[3] = {1, 1, 1};
    if (!read_lengths(command->words + first, extent, corner, error) ||
        !read_lengths(side_words, extent, sides, error))
        return false;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (sides[axis] < 0)
            return FAIL_INPUT(error, "the side %s of a box is negative", side_words[axis]);
        box->low[axis] = round_down(corner[axis]);
        box->high[axis] = round_down(corner[axis] + sides[axis]);
    }
    return true;
}

static bool read_box(const struct command *command, int first, const struct extent *extent,
                     struct shape *shape, struct error *error)
{
    struct region box;
    if (!place_box(command, first, extent, &box, error))
        return false;
    memcpy(shape->from, box.low, sizeof box.low);
    memcpy(shape->to, box.high, sizeof box.high);
    return true;
}

static bool read_ball(const struct command *command, int first, const struct extent *extent,
                      struct shape *shape, struct error *error)
{
    static const char *const wanted[] = {"X Y R", "X Y Z R"};
    const char *const *words = command->words + first;
    if (command->word_count - first != extent->dimensions + 1)
        return miscounted(command, first, extent, wanted, error);
    return read_point(words, extent, shape->from, error) &&
           read_radius(words[extent->dimensions], extent, &shape->radius, error);
}

static bool read_line(const struct command *command, int first, const struct extent *extent,
                      struct shape *shape, struct error *error)
{
    static const char *const wanted[] = {"X0 Y0 X1 Y1 [R]", "X0 Y0 Z0 X1 Y1 Z1 [R]"};
    const char *const *words = command->words + first;
    int spare = command->word_count - first - 2 * extent->dimensions;
    if (spare != 0 && spare != 1)
        return miscounted(command, first, extent, wanted, error);
    return read_point(words, extent, shape->from, error) &&
           read_point(words + extent->dimensions, extent, shape->to, error) &&
           (!spare || read_radius(words[2 * extent->dimensions], extent, &shape->radius, error));
}

bool place_shape(const struct command *command, int first, enum shape_kind kind,
                 const struct extent *extent, struct shape *shape, struct error *error)
{
    const char *tip = command_option(command, "tip");
    *shape = (struct shape){.kind = kind, .square = tip && text_equal(tip, "square")};
    if (tip && !shape->square && !text_equal(tip, "round"))
        return FAIL_INPUT(error, "tip cannot be \"%s\"; it takes round|square", tip);
    if (kind == SHAPE_BOX)
        return read_box(command, first, extent, shape, error);
    if (kind == SHAPE_BALL)
        return read_ball(command, first, extent, shape, error);
    return read_line(command, first, extent, shape, error);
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
