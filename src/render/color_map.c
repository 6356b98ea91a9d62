#include "render/color_map.h"

#include "base/memory.h"
#include "render/color.h"

#include <math.h>

enum { RAMP_STOPS = 7, RAMP_STEPS = 31 };

/* Each rises steadily in lightness, so that it can be read without colour, and starts well clear
 * of the background. The stops are colours that a terminal with 256 has. */
static const uint32_t speed_ramp[RAMP_STOPS] = {0x0000af, 0x005fd7, 0x0087d7, 0x00afaf,
                                                0x5fd787, 0xd7ff5f, 0xffffd7};
static const uint32_t pressure_ramp[RAMP_STOPS] = {0x5f00af, 0x8700af, 0xaf0087, 0xd75f5f,
                                                   0xff875f, 0xffd75f, 0xffffd7};
static const uint32_t thickness_ramp[RAMP_STOPS] = {0x0000af, 0x005fd7, 0x0087ff, 0x00afff,
                                                    0x5fd7ff, 0x87d7ff, 0xafffff};

/* Once round, anticlockwise from flow to the right. */
static const uint32_t direction_ramp[RAMP_STOPS] = {0xff5f5f, 0xffd700, 0x87ff00, 0x00ffaf,
                                                    0x00afff, 0xd75fff, 0xff5f5f};
static const uint32_t still_color = 0x000087;

/* Below these, in cells and steps, what is left is noise, which a scale must not magnify. */
static const double least_speed = 0.005;
static const double least_pressure = 1;

static uint32_t ramp_color(const uint32_t ramp[RAMP_STOPS], float share)
{
    float place = color_quantise(clamp_float(share, 0, 1), RAMP_STEPS) * (RAMP_STOPS - 1);
    int stop = min_int((int)place, RAMP_STOPS - 2);
    return color_mix(ramp[stop], ramp[stop + 1], place - (float)stop);
}

static struct legend describe(const char *name, const char *unit, double most,
                              const uint32_t ramp[RAMP_STOPS])
{
    struct legend legend = {name, unit, 0, most};
    for (int i = 0; i < LEGEND_COLORS; i++)
        legend.colors[i] = ramp_color(ramp, (float)i / (LEGEND_COLORS - 1));
    return legend;
}

static float magnitude(const float vector[3])
{
    return sqrtf(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
}

static bool shows_particles(const struct view *view)
{
    return view->style == DRAW_PARTICLES && view->extent.dimensions == 2;
}

struct spread {
    double most, squares, count;
};

static void spread_add(struct spread *spread, double value)
{
    if (!(value > 0) || !isfinite(value))
        return;
    spread->most = value > spread->most ? value : spread->most;
    spread->squares += value * value;
    spread->count++;
}

/* The greatest value, unless that is a stray one. */
static double typical_top(const struct view *view, bool pressure)
{
    const double stray = 3; /* times the root mean square */
    const float wet = 0.1F;
    struct spread spread = {0};
    if (shows_particles(view)) {
        for (size_t i = 0; i < view->particle_count; i++) {
            const struct particle *particle = &view->particles[i];
            spread_add(&spread, pressure ? particle->pressure : magnitude(particle->velocity));
        }
    } else {
        size_t count = (size_t)view->size[0] * (size_t)view->size[1] * (size_t)view->size[2];
        for (size_t i = 0; i < count; i++)
            if (view->amount[i] > wet)
                spread_add(&spread, pressure ? view->pressure[i] : magnitude(view->velocity[i]));
    }
    return spread.count > 0 ? fmin(spread.most, stray * sqrt(spread.squares / spread.count)) : 0;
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

/* The legend's unit, and how many of it make one of the view's. */
static const char *find_unit(const struct view *view, bool pressure, double *factor)
{
    bool physical = view->cell_metres > 0 && view->step_seconds > 0;
    *factor = 1;
    if (pressure && shows_particles(view))
        return "Pa";
    if (!physical)
        return pressure ? "cells deep" : "cells/step";
    *factor = pressure ? view->cell_metres : view->cell_metres / view->step_seconds;
    return pressure ? "m deep" : "m/s";
}

enum look_map color_map_wanted(const struct framing *framing)
{
    if (framing->style == DRAW_GRAINS || framing_mode(framing) == MODE_THICKNESS)
        return MAP_MATERIAL;
    return (enum look_map)look_choice(&framing->look, LOOK_MAP);
}

struct color_map color_map_fit(const struct view *view, const struct framing *framing,
                               struct color_map last, struct legend *legend)
{
    const double too_wide = 3;
    const double too_narrow = 0.8;
    enum look_map kind = color_map_wanted(framing);
    bool pressure = kind == MAP_PRESSURE;
    bool known =
        shows_particles(view) || view->request.extras & (pressure ? VIEW_PRESSURE : VIEW_VELOCITY);
    *legend = (struct legend){0};
    if (kind == MAP_MATERIAL || !known)
        return (struct color_map){MAP_MATERIAL, 0};

    double factor;
    const char *unit = find_unit(view, pressure, &factor);
    double top = fmax(typical_top(view, pressure), pressure ? least_pressure : least_speed);
    bool serves = last.kind == kind && last.most >= too_narrow * top && last.most <= too_wide * top;
    const double rounding = 1 - 1e-6; /* so that a top that was round stays as it was */
    double most = round_up((serves ? last.most : top) * factor * rounding);
    if (kind == MAP_FLOW)
        *legend = describe("flow", "degrees", 360, direction_ramp);
    else
        *legend = describe(pressure ? "pressure" : "speed", unit, most,
                           pressure ? pressure_ramp : speed_ramp);
    enum { STEPS_TO_A_BEAT = 6, BEAT_LIMIT = 1 << 20 };
    return (struct color_map){kind, (float)(most / factor),
                              (int)(view->step / STEPS_TO_A_BEAT % BEAT_LIMIT)};
}

/* From 0, for liquid that counts as still, to 1. */
static float flow_strength(const struct color_map *map, const float velocity[3])
{
    float speed = sqrtf(velocity[0] * velocity[0] + velocity[1] * velocity[1]);
    return color_quantise(sqrtf(clamp_float(2 * speed / map->most, 0, 1)), 3);
}

/* In eighths of a turn, from 0 to 7. */
static int flow_octant(const float velocity[3])
{
    return (int)(atan2f(velocity[1], velocity[0]) * (float)(4 / PI) + 8.5F) % 8;
}

static uint32_t direction_color(const struct color_map *map, const float velocity[3])
{
    float strength = flow_strength(map, velocity);
    if (strength <= 0)
        return still_color;
    return color_shade(ramp_color(direction_ramp, (float)flow_octant(velocity) / 8),
                       0.45F * (strength - 1));
}

uint32_t color_map_pulse(const struct color_map *map, uint32_t color, const float velocity[3],
                         int x, int y)
{
    enum { PERIOD = 6 };
    static const int headings[8][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                       {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    if (map->kind != MAP_FLOW || flow_strength(map, velocity) <= 0)
        return color;
    const int *heading = headings[flow_octant(velocity)];
    return (heading[0] * x + heading[1] * y - map->beat) % PERIOD == 0 ? color_shade(color, 0.35F)
                                                                       : color;
}

uint32_t color_map_lookup(const struct color_map *map, float pressure, const float velocity[3])
{
    if (map->kind == MAP_PRESSURE)
        return ramp_color(pressure_ramp, pressure / map->most);
    if (map->kind == MAP_FLOW)
        return direction_color(map, velocity);
    return ramp_color(speed_ramp, magnitude(velocity) / map->most);
}

uint32_t color_map_lookup_sample(const struct color_map *map, const struct view *view,
                                 size_t sample)
{
    if (map->kind == MAP_PRESSURE)
        return ramp_color(pressure_ramp, view->pressure[sample] / map->most);
    return color_map_lookup(map, 0, view->velocity[sample]);
}

uint32_t color_map_thickness_color(float share)
{
    return ramp_color(thickness_ramp, share);
}

void color_map_describe_thickness(double cells, struct legend *legend)
{
    *legend = describe("thickness", "cells", cells, thickness_ramp);
}
