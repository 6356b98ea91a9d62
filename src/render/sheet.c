#include "render/sheet.h"

#include "render/color.h"
#include "render/matter.h"

#include <math.h>

enum { FOAM_STEPS = 5, EDGE_STEPS = 4, BLEND_STEPS = 3, DENSITY_STEPS = 14 };

/* The density at the surface. A little under a half keeps thin sheets of liquid whole. */
static const float surface_density = 0.42F;

/* One pixel of liquid, for those who colour it. */
struct spot {
    const struct drawing *drawing;
    const struct wetness *wetness;
    const struct tile *tile;
    int place[2];     /* in cells or pixels, whichever are larger, from the top left and upward */
    float inside;     /* pixels from the surface */
    float outward[2]; /* the surface's normal, across and up */
};

/* The measures of a look that depend on the picture's scale. */
struct finish {
    float rim;        /* pixels: the width of the highlight */
    float foam_speed; /* cells a step at which a surface is white; 0 for never */
};

bool sheet_create(const struct drawing *drawing, const struct pane *pane, struct sheet *sheet)
{
    *sheet = (struct sheet){drawing, pane, pane->inside.right - pane->inside.left,
                            pane->inside.bottom - pane->inside.top};
    sheet->items =
        drawing_borrow(drawing, (size_t)sheet->width * (size_t)sheet->height, sizeof *sheet->items);
    return sheet->items != NULL;
}

static struct pixel *pixel_of(const struct sheet *sheet, int x, int y)
{
    return canvas_at(sheet->drawing->canvas, sheet->pane->inside.left + x,
                     sheet->pane->inside.top + y);
}

static bool is_blocked(const struct sheet *sheet, int x, int y)
{
    int material = pixel_of(sheet, x, y)->material;
    return material != MATERIAL_AIR && material != PIXEL_SHADED;
}

/* The density as a share of the space that is open, so that liquid meets a wall without a gap. */
static float *open_density(const struct sheet *sheet, float reach)
{
    const float least_open = 0.3F;
    size_t count = (size_t)sheet->width * (size_t)sheet->height;
    float *values = drawing_borrow(sheet->drawing, count, sizeof *values);
    quad *blocked = drawing_borrow(sheet->drawing, count, sizeof *blocked);
    if (!values || !blocked)
        return NULL;
    for (int y = 0; y < sheet->height; y++)
        for (int x = 0; x < sheet->width; x++)
            blocked[(size_t)y * (size_t)sheet->width + (size_t)x][0] = is_blocked(sheet, x, y);
    int radius = clamp_int((int)(reach - 0.5F), 1, max_int(sheet->width, sheet->height));
    if (!drawing_blur(sheet->drawing, blocked, sheet->width, sheet->height, radius, 1))
        return NULL;
    for (size_t i = 0; i < count; i++)
        values[i] = sheet->items[i].density / max_float(1 - blocked[i][0], least_open);
    return values;
}

/* Finds the surface from the density's value and slope. */
static void locate(const struct sheet *sheet, const float *density, int x, int y, struct spot *spot)
{
    const float *here = density + (size_t)y * (size_t)sheet->width + (size_t)x;
    float across = (here[x > 0 ? -1 : 0] - here[x + 1 < sheet->width ? 1 : 0]) / 2;
    float up =
        (here[y + 1 < sheet->height ? sheet->width : 0] - here[y > 0 ? -sheet->width : 0]) / 2;
    float steepness = sqrtf(across * across + up * up) + 1e-4F;
    spot->inside = (*here - surface_density) / steepness;
    spot->outward[ACROSS] = across / steepness;
    spot->outward[UP] = up / steepness;
}

/* Gives each pixel a tile that says how much of it is liquid, and how deep. */
static void cover_tiles(const struct sheet *sheet, const float *density, struct tiles *tiles)
{
    for (int y = 0; y < sheet->height; y++) {
        for (int x = 0; x < sheet->width; x++) {
            const struct wetness *wetness = sheet_at(sheet, x, y);
            float cover = 0;
            if (wetness->density > 0) {
                struct spot spot;
                locate(sheet, density, x, y, &spot);
                cover = max_float(clamp_float(0.5F + spot.inside, 0, 1), wetness->droplet);
            }
            struct tile *tile = tiles_at(tiles, x, y);
            tile->amount = color_step(cover, EDGE_STEPS);
            tile->kind = tile->amount > 0 ? KIND_LIQUID : KIND_AIR;
            if (tile->amount <= 0 && is_blocked(sheet, x, y))
                *tile = (struct tile){MATERIAL_WALL, KIND_FIXED, 1};
        }
    }
    tiles_extend(tiles);
    tiles_measure_depth(tiles);
}

static uint32_t own_color(const struct spot *spot, int rank)
{
    return spot->drawing->view->appearances[spot->wetness->materials[rank]].color;
}

/* Two liquids meet in a line a pixel or so wide. */
static uint32_t blended_color(const struct spot *spot, const struct finish *finish)
{
    const float *weights = spot->wetness->weights;
    if (weights[1] <= 0 || spot->drawing->crisp)
        return own_color(spot, 0);
    float lead = (weights[0] - weights[1]) / (weights[0] + weights[1]);
    float share = 0.5F - 1.5F * finish->rim * lead;
    return color_mix(own_color(spot, 0), own_color(spot, 1), color_step(share, 2 * BLEND_STEPS));
}

static float speed_of(const struct wetness *wetness)
{
    const float *velocity = wetness->velocity;
    return sqrtf(velocity[0] * velocity[0] + velocity[1] * velocity[1] +
                 velocity[2] * velocity[2]) /
           wetness->density;
}

/* Liquid turns white where it is both fast and near air. */
static float foam_at(const struct spot *spot, const struct finish *finish, float density)
{
    if (finish->foam_speed <= 0)
        return 0;
    float haste = clamp_float(1.5F * speed_of(spot->wetness) / finish->foam_speed - 0.5F, 0, 1);
    float airiness = clamp_float(2.2F * (0.98F - density), 0, 1);
    return haste * (0.12F + 0.55F * airiness);
}

static uint32_t finished_color(const struct spot *spot, const struct finish *finish, float density)
{
    const float deep_density = 0.9F; /* ripples in the density above this are not a surface */
    float light = matter_depth_light(spot->drawing, spot->tile->depth);
    float facing = 0.85F * spot->outward[UP] - 0.3F * spot->outward[ACROSS];
    float rim = density < deep_density ? clamp_float(1.4F - spot->inside / finish->rim, 0, 1) : 0;
    /* A terminal cell at the surface has no colour to spare, so there a strong rim would be broken.
     */
    light += rim * (spot->drawing->crisp ? 0.1F * facing : 0.1F + 0.3F * facing);
    uint32_t color = matter_shade(spot->drawing, blended_color(spot, finish), light);
    return color_mix(color, COLOR_WHITE, color_step(foam_at(spot, finish, density), FOAM_STEPS));
}

/* Three flat tones and a bright outline. */
static uint32_t pixel_art_color(const struct spot *spot, bool outline)
{
    if (outline)
        return color_shade(own_color(spot, 0), 0.7F);
    float light = matter_depth_light(spot->drawing, spot->tile->depth);
    return color_shade(own_color(spot, 0), color_step(min_float(light, 0), 4));
}

static uint32_t density_color(const struct spot *spot, float density)
{
    float level = color_step(density, DENSITY_STEPS);
    if (level <= 1)
        return color_mix(spot->drawing->air, own_color(spot, 0), level);
    return color_shade(own_color(spot, 0), min_float(2.5F * (level - 1), 1));
}

static struct pixel mapped_pixel(const struct spot *spot)
{
    const struct wetness *wetness = spot->wetness;
    float velocity[3];
    for (int side = 0; side < 3; side++)
        velocity[side] = wetness->velocity[side] / wetness->density;
    const struct map *map = &spot->drawing->map;
    uint32_t color = map_color(map, wetness->pressure / wetness->density, velocity);
    return pixel_solid(map_pulse(map, color, velocity, spot->place[ACROSS], spot->place[UP]),
                       PIXEL_SHADED);
}

/* A level surface is drawn to its height within the pixel, and any other edge is blended. */
static void lay_edge(struct pixel *under, struct pixel pixel, const struct spot *spot)
{
    const float level = 0.8F;
    float cover = spot->tile->amount;
    if (cover < 1 && spot->outward[UP] > level && spot->inside > -0.5F) {
        pixel.fill = (uint8_t)(cover * PIXEL_FULL);
        pixel.above = under->above;
    } else if (cover < 1 && spot->drawing->crisp) {
        pixel = cover < 0.5F ? *under : pixel;
    } else if (cover < 1) {
        pixel = pixel_solid(color_mix(under->color, pixel.color, cover),
                            cover < 0.5F ? under->material : pixel.material);
    }
    *under = pixel;
}

static struct spot spot_at(const struct sheet *sheet, const struct tiles *tiles, int x, int y)
{
    float rate = min_float(tiles->cells, 1);
    return (struct spot){sheet->drawing,
                         sheet_at(sheet, x, y),
                         tiles_at(tiles, x, y),
                         {(int)((float)x * rate), -(int)((float)y * rate)}};
}

static struct finish measure_finish(const struct sheet *sheet)
{
    const double gravity = 9.81;
    const struct view *view = sheet->drawing->view;
    struct finish finish = {.rim = max_float(1, 0.5F * (float)sheet->pane->scale[UP])};
    /* What a fall through half the world's height would give. */
    if (view->cell_metres > 0)
        finish.foam_speed = (float)(sqrt(gravity * view->extent.size[AXIS_Y] / view->cell_metres) *
                                    view->step_seconds);
    return finish;
}

static void draw_finished(const struct sheet *sheet, const struct tiles *tiles,
                          const float *density)
{
    struct finish finish = measure_finish(sheet);
    for (int y = 0; y < sheet->height; y++) {
        for (int x = 0; x < sheet->width; x++) {
            struct spot spot = spot_at(sheet, tiles, x, y);
            if (spot.tile->kind != KIND_LIQUID)
                continue;
            locate(sheet, density, x, y, &spot);
            float here = density[(size_t)y * (size_t)sheet->width + (size_t)x];
            uint32_t color = sheet->drawing->framing->flat ? own_color(&spot, 0)
                                                           : finished_color(&spot, &finish, here);
            struct pixel pixel = sheet->drawing->map.kind == MAP_MATERIAL
                                     ? pixel_solid(color, spot.wetness->materials[0])
                                     : mapped_pixel(&spot);
            lay_edge(pixel_of(sheet, x, y), pixel, &spot);
        }
    }
}

static bool is_filled(const struct tiles *tiles, int x, int y)
{
    const struct tile *tile =
        tiles_at(tiles, clamp_int(x, 0, tiles->width - 1), clamp_int(y, 0, tiles->height - 1));
    return tile->amount >= 0.5F;
}

/* In blocks about a cell wide, each coloured as its middle pixel. */
static void draw_pixel_art(const struct sheet *sheet, const struct tiles *tiles)
{
    const struct rectangle *inside = &sheet->pane->inside;
    int block = max_int((int)lround(sheet->pane->scale[UP]), 1);
    for (int bottom = sheet->height; bottom > 0; bottom -= block) {
        for (int left = 0; left < sheet->width; left += block) {
            int x = min_int(left + block / 2, sheet->width - 1);
            int y = max_int(bottom - 1 - block / 2, 0);
            struct spot spot = spot_at(sheet, tiles, x, y);
            if (spot.tile->kind != KIND_LIQUID || !is_filled(tiles, x, y))
                continue;
            bool outline = !is_filled(tiles, x, y - block) || !is_filled(tiles, x, y + block) ||
                           !is_filled(tiles, x - block, y) || !is_filled(tiles, x + block, y);
            struct rectangle area = {inside->left + left, inside->top + bottom - block,
                                     inside->left + left + block, inside->top + bottom};
            drawing_fill(
                sheet->drawing, area, *inside,
                sheet->drawing->map.kind == MAP_MATERIAL
                    ? pixel_solid(pixel_art_color(&spot, outline), spot.wetness->materials[0])
                    : mapped_pixel(&spot));
        }
    }
}

static void draw_density(const struct sheet *sheet, const struct tiles *tiles, const float *density)
{
    const float faint = 0.5F / DENSITY_STEPS;
    for (int y = 0; y < sheet->height; y++) {
        for (int x = 0; x < sheet->width; x++, density++) {
            if (*density < faint)
                continue;
            struct spot spot = spot_at(sheet, tiles, x, y);
            uint32_t color = sheet->drawing->map.kind == MAP_MATERIAL
                                 ? density_color(&spot, *density)
                                 : color_mix(sheet->drawing->air, mapped_pixel(&spot).color,
                                             color_step(*density, EDGE_STEPS));
            *pixel_of(sheet, x, y) = pixel_solid(color, PIXEL_SHADED);
        }
    }
}

bool sheet_draw(const struct sheet *sheet, enum look_style style, float reach)
{
    const float *density = open_density(sheet, reach);
    if (!density)
        return false;
    struct tiles tiles = {.drawing = sheet->drawing,
                          .pane = sheet->pane,
                          .cells = (float)(1 / sheet->pane->scale[UP])};
    if (!tiles_allocate(&tiles, sheet->width, sheet->height))
        return false;
    cover_tiles(sheet, density, &tiles);
    if (!tiles_smooth_depth(&tiles))
        return false;
    if (style == STYLE_PIXEL)
        draw_pixel_art(sheet, &tiles);
    else if (style == STYLE_DENSITY)
        draw_density(sheet, &tiles, density);
    else
        draw_finished(sheet, &tiles, density);
    return true;
}
