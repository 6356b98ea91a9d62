#include "render/color_map.h"

#include "base/memory.h"
#include "render/color.h"

#include <math.h>
#include <string.h>

enum { RAMP_STOPS = FIELD_RAMP_STOPS, RAMP_STEPS = 31 };

static const uint32_t thickness_ramp[RAMP_STOPS] = {0x0000af, 0x005fd7, 0x0087ff, 0x00afff,
                                                    0x5fd7ff, 0x87d7ff, 0xafffff};

/* Once round, anticlockwise from the direction to the right. */
static const uint32_t direction_ramp[RAMP_STOPS] = {0xff5f5f, 0xffd700, 0x87ff00, 0x00ffaf,
                                                    0x00afff, 0xd75fff, 0xff5f5f};
static const uint32_t still_color = 0x000087;

static uint32_t ramp_color(const uint32_t ramp[RAMP_STOPS], float share)
{
    float place = color_quantise(clamp_float(share, 0, 1), RAMP_STEPS) * (RAMP_STOPS - 1);
    int stop = min_int((int)place, RAMP_STOPS - 2);
    return color_mix(ramp[stop], ramp[stop + 1], place - (float)stop);
}

static struct legend describe(const char *name, const char *unit, double min, double max,
                              const uint32_t ramp[RAMP_STOPS])
{
    struct legend legend = {name, unit, min, max};
    for (int i = 0; i < LEGEND_COLORS; i++)
        legend.colors[i] = ramp_color(ramp, (float)i / (LEGEND_COLORS - 1));
    return legend;
}

/* Of the positive values in a view. */
struct statistics {
    double max, squares, count;
};

static void add_value(struct statistics *statistics, double value)
{
    if (!(value > 0) || !isfinite(value))
        return;
    statistics->max = value > statistics->max ? value : statistics->max;
    statistics->squares += value * value;
    statistics->count++;
}

/* The greatest value, unless that is an outlier. */
static double robust_max(const struct view *view)
{
    const double outlier = 3; /* times the root mean square */
    const float min_amount = view->field->covers_all ? -1 : 0.1F;
    struct statistics all = {0};
    if (view_is_of_particles(view)) {
        for (size_t i = 0; i < view->particle_count; i++)
            add_value(&all, field_scalar(view->field, view->particles[i].value));
    } else {
        for (size_t i = 0, count = view_sample_count(view); i < count; i++)
            if (view->amount[i] > min_amount)
                add_value(&all, field_scalar(view->field, view_value(view, i)));
    }
    return all.count > 0 ? fmin(all.max, outlier * sqrt(all.squares / all.count)) : 0;
}

/* The least round number that is not below a positive value. */
static double round_up(double value)
{
    static const double rounds[] = {1, 1.5, 2, 3, 4, 5, 6, 8};
    double decade = pow(10, floor(log10(value)));
    for (size_t i = 0; i < COUNT_OF(rounds); i++)
        if (rounds[i] * decade >= value)
            return rounds[i] * decade;
    return 10 * decade;
}

const char *color_map_wanted(const struct framing *framing)
{
    return framing_mode(framing) == MODE_THICKNESS ? NULL : look_map(&framing->look);
}

struct color_map color_map_fit(const struct view *view, const struct framing *framing,
                               struct color_map last, struct legend *legend)
{
    enum { STEPS_TO_A_PHASE = 6, PHASE_LIMIT = 1 << 20 };
    const double too_wide = 3;
    const double too_narrow = 0.8;
    const double rounding = 1 - 1e-6; /* so that a top that was round stays as it was */
    const char *name = color_map_wanted(framing);
    const struct field *field =
        field_find_map((const struct field *[]){view->field, NULL}, name, view->extent.dimensions);
    *legend = (struct legend){0};
    if (!field)
        return (struct color_map){0};

    bool direction = strcmp(name, field_scalar_name(field)) != 0;
    double factor = field_factor(field, view->cell_metres, view->step_seconds);
    double top = fmax(robust_max(view), field->scale.least_max);
    bool fits = last.field == field && last.shows_direction == direction &&
                last.max >= too_narrow * top && last.max <= too_wide * top;
    double max = round_up((fits ? last.max : top) * factor * rounding);
    *legend = direction
                  ? describe(name, "degrees", 0, 360, direction_ramp)
                  : describe(name, field->unit, field->scale.min * factor, max, field->scale.ramp);
    return (struct color_map){field, direction, (float)field->scale.min, (float)(max / factor),
                              (int)(view->step / STEPS_TO_A_PHASE % PHASE_LIMIT)};
}

/* From 0, for a vector too short to show a direction, to 1. */
static float direction_strength(const struct color_map *map, const float vector[3])
{
    float length = sqrtf(vector[0] * vector[0] + vector[1] * vector[1]);
    return color_quantise(sqrtf(clamp_float(2 * length / map->max, 0, 1)), 3);
}

/* In eighths of a turn, from 0 to 7. */
static int octant(const float vector[3])
{
    return (int)(atan2f(vector[1], vector[0]) * (float)(4 / PI) + 8.5F) % 8;
}

uint32_t color_map_lookup(const struct color_map *map, const float *value)
{
    if (!map->shows_direction)
        return ramp_color(map->field->scale.ramp,
                          (field_scalar(map->field, value) - map->min) / (map->max - map->min));
    float strength = direction_strength(map, value);
    if (strength <= 0)
        return still_color;
    return color_shade(ramp_color(direction_ramp, (float)octant(value) / 8),
                       0.45F * (strength - 1));
}

struct pixel color_map_pixel(const struct color_map *map, const float *value, int x, int y)
{
    enum { PERIOD = 6 };
    static const int headings[8][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                       {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    uint32_t color = color_map_lookup(map, value);
    if (map->shows_direction && direction_strength(map, value) > 0) {
        const int *heading = headings[octant(value)];
        if ((heading[0] * x + heading[1] * y - map->phase) % PERIOD == 0)
            color = color_shade(color, 0.35F);
    }
    return pixel_solid(color, PIXEL_SHADED);
}

uint32_t color_map_thickness_color(float share)
{
    return ramp_color(thickness_ramp, share);
}

void color_map_describe_thickness(double cells, struct legend *legend)
{
    *legend = describe("thickness", "cells", 0, cells, thickness_ramp);
}
