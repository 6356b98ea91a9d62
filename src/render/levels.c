#include "render/levels.h"

#include "render/color.h"
#include "render/matter.h"

#include <math.h>

enum { STREAM_STEPS = 5 };

/* Amounts, in full cells. */
static const float damp = 0.004F;   /* less is not drawn */
static const float visible = 0.03F; /* less is spray in the air, and nothing on a pool */
static const float bearing = 0.8F;  /* liquid this full holds up what lies on it */

static bool holds(const struct tile *tile, float amount)
{
    return tile->kind != KIND_AIR && tile->kind != KIND_FIXED && tile->amount >= amount;
}

static bool is_borne(const struct tiles *tiles, int column, int row)
{
    const struct tile *below = tiles_at(tiles, column, row + 1);
    return row == tiles->height - 1 || below->kind == KIND_FIXED || holds(below, bearing);
}

static uint32_t pool_color(const struct drawing *drawing, const struct tile *tile)
{
    float light = matter_depth_light(drawing, tile->depth);
    return matter_shade(drawing, drawing->view->appearances[tile->material].color, light);
}

/* Pale streaks that run down with time, so that even a steady stream is seen to fall. Nothing that
 * is at rest is in the air. */
static float streak_at(const struct tiles *tiles, int column, int row)
{
    enum { STREAK_LENGTH = 4, STEPS_TO_A_TILE = 3, PERIOD = 1 << 20 };
    int x = tiles->columns[column].place;
    int fallen = (int)(tiles->drawing->view->step / STEPS_TO_A_TILE % PERIOD);
    return noise_at(x, (tiles->rows[row].place + fallen + 3 * x) / STREAK_LENGTH, 5);
}

/* A trickle is dark, and a torrent is pale. */
static uint32_t stream_color(const struct tiles *tiles, int column, int row)
{
    const struct tile *tile = tiles_at(tiles, column, row);
    float light =
        min_float(sqrtf(tile->amount), 0.55F) - 0.45F + 0.5F * streak_at(tiles, column, row);
    return color_shade(tiles->drawing->view->appearances[tile->material].color,
                       color_step(light, STREAM_STEPS));
}

/* Less than a visible amount shows as drops in the air, or as a film on a floor. */
static bool shows(const struct tiles *tiles, int column, int row)
{
    const struct tile *tile = tiles_at(tiles, column, row);
    if (tile->amount >= visible)
        return true;
    if (!is_borne(tiles, column, row))
        return streak_at(tiles, column, row) < tile->amount / visible;
    return tile->amount >= visible / 2 && !holds(tile + tiles->pitch, bearing);
}

static struct pixel liquid_pixel(const struct tiles *tiles, int column, int row, bool streaming)
{
    const struct drawing *drawing = tiles->drawing;
    const struct tile *tile = tiles_at(tiles, column, row);
    if (drawing->map.kind != MAP_MATERIAL) {
        uint32_t color = map_sample_color(&drawing->map, drawing->view, tile->sample);
        if (drawing->map.kind == MAP_FLOW)
            color = map_pulse(&drawing->map, color, drawing->view->velocity[tile->sample],
                              tiles->columns[column].place, tiles->rows[row].place);
        return pixel_solid(color, PIXEL_SHADED);
    }
    if (drawing->framing->flat)
        return pixel_solid(drawing->view->appearances[tile->material].color, tile->material);
    return pixel_solid(streaming ? stream_color(tiles, column, row) : pool_color(drawing, tile),
                       tile->material);
}

static float liquid_in(const struct tile *tile)
{
    return holds(tile, damp) ? tile->amount : 0;
}

static void draw_liquid(const struct tiles *tiles, int column, int row)
{
    const struct tile *tile = tiles_at(tiles, column, row);
    bool borne = is_borne(tiles, column, row);
    bool covered = holds(tile - tiles->pitch, visible);
    bool streaming = tile->amount < bearing && (!borne || covered);
    float beside = max_float(liquid_in(tile - 1), liquid_in(tile + 1));
    /* The head of a stream is level with what feeds it, and below that it may be slender. */
    float height = covered ? 1 : tile->amount;
    if (streaming && !covered)
        height = max_float(height, beside > 0 ? beside : 0.5F);
    float width = streaming && beside < visible ? 1.6F * sqrtf(tile->amount) : 1;
    tiles_paint_part(tiles, column, row, liquid_pixel(tiles, column, row, streaming),
                     min_float(width, 1), min_float(height, 1));
}

bool levels_draw(struct tiles *tiles)
{
    tiles_measure_depth(tiles);
    if (!tiles_smooth_depth(tiles))
        return false;
    matter_draw_fixed(tiles);
    for (int row = 0; row < tiles->height; row++)
        for (int column = 0; column < tiles->width; column++)
            if (holds(tiles_at(tiles, column, row), damp) && shows(tiles, column, row))
                draw_liquid(tiles, column, row);
    return true;
}
