#include "render/density_field.h"

#include "render/blur.h"
#include "render/color.h"
#include "render/depth.h"

#include <math.h>

enum { FOAM_STEPS = 5, EDGE_STEPS = 4, BLEND_STEPS = 3, DENSITY_STEPS = 14 };

/* The density at the surface. A little under a half keeps thin films of liquid whole. */
static const float surface_density = 0.42F;

/* What the colour of one pixel of liquid depends on. */
struct fragment {
    const struct density_field *liquid;
    const struct render_context *context;
    const struct density_sample *sample;
    const struct tile *tile;
    int x, y;
    float density;   /* normalised */
    float inside;    /* pixels from the surface; this and the normal are from locate_surface() */
    float normal[2]; /* ACROSS and UP */
};

bool density_field_create(const struct render_context *context, struct density_field *liquid)
{
    struct rectangle inside = context->ortho.inside;
    *liquid =
        (struct density_field){context, inside.right - inside.left, inside.bottom - inside.top};
    liquid->items =
        scratch_alloc(context->scratch, liquid->width, liquid->height, sizeof *liquid->items);
    return liquid->items != NULL;
}

static struct pixel *pixel_of(const struct density_field *liquid, int x, int y)
{
    return canvas_at(liquid->context->canvas, liquid->context->ortho.inside.left + x,
                     liquid->context->ortho.inside.top + y);
}

static bool is_blocked(const struct density_field *liquid, int x, int y)
{
    int material = pixel_of(liquid, x, y)->material;
    return material != MATERIAL_AIR && material != PIXEL_SHADED;
}

static struct fragment fragment_at(const struct density_field *liquid, int x, int y)
{
    const struct density_sample *sample = density_field_at(liquid, x, y);
    return (struct fragment){liquid,
                             liquid->context,
                             sample,
                             tiles_at(&liquid->tiles, x, y),
                             .x = x,
                             .y = y,
                             .density = liquid->normalised[sample - liquid->items]};
}

/* Makes up for the particles that a wall displaces, so that liquid meets it without a gap. */
static bool normalise(struct density_field *liquid, float reach)
{
    const float min_open = 0.3F;
    struct scratch *scratch = liquid->context->scratch;
    liquid->normalised = scratch_alloc(scratch, liquid->width, liquid->height, sizeof(float));
    float4 *blocked = scratch_alloc(scratch, liquid->width, liquid->height, sizeof *blocked);
    if (!liquid->normalised || !blocked)
        return false;
    size_t count = 0;
    for (int y = 0; y < liquid->height; y++)
        for (int x = 0; x < liquid->width; x++)
            blocked[count++][0] = is_blocked(liquid, x, y);
    int radius = clamp_int((int)(reach - 0.5F), 1, max_int(liquid->width, liquid->height));
    if (!blur(scratch, blocked, liquid->width, liquid->height, radius, 1))
        return false;
    for (size_t i = 0; i < count; i++)
        liquid->normalised[i] = liquid->items[i].density / max_float(1 - blocked[i][0], min_open);
    return true;
}

/* Estimates the distance to the surface, and its normal, from the density and its gradient. */
static inline void locate_surface(struct fragment *fragment)
{
    const struct density_field *liquid = fragment->liquid;
    const float *here = liquid->normalised + (fragment->sample - liquid->items);
    int x = fragment->x, y = fragment->y, row = liquid->width;
    float across = (here[x > 0 ? -1 : 0] - here[x + 1 < row ? 1 : 0]) / 2;
    float up = (here[y + 1 < liquid->height ? row : 0] - here[y > 0 ? -row : 0]) / 2;
    float slope = sqrtf(across * across + up * up) + 1e-4F;
    fragment->inside = (*here - surface_density) / slope;
    fragment->normal[ACROSS] = across / slope;
    fragment->normal[UP] = up / slope;
}

static void fill_tiles(struct density_field *liquid)
{
    for (int y = 0; y < liquid->height; y++) {
        for (int x = 0; x < liquid->width; x++) {
            struct fragment fragment = fragment_at(liquid, x, y);
            struct tile *tile = tiles_at(&liquid->tiles, x, y);
            if (fragment.sample->density > 0) {
                locate_surface(&fragment);
                float cover = clamp_float(0.5F + fragment.inside, 0, 1);
                tile->amount =
                    color_quantise(max_float(cover, fragment.sample->droplet), EDGE_STEPS);
            }
            tile->kind = tile->amount > 0 ? KIND_LIQUID : KIND_AIR;
            if (tile->amount <= 0 && is_blocked(liquid, x, y))
                *tile = (struct tile){MATERIAL_WALL, KIND_FIXED, 1};
        }
    }
    tiles_fill_border(&liquid->tiles);
    depth_measure(&liquid->tiles);
}

static uint32_t material_color(const struct fragment *fragment, int rank)
{
    return fragment->context->view->appearances[fragment->sample->materials[rank]].color;
}

/* Two liquids meet in a line a pixel or so wide. */
static uint32_t blended_color(const struct fragment *fragment)
{
    const float *weights = fragment->sample->weights;
    if (weights[1] <= 0 || fragment->context->hard_edges)
        return material_color(fragment, 0);
    float lead = (weights[0] - weights[1]) / (weights[0] + weights[1]);
    float share = 0.5F - 1.5F * fragment->liquid->rim * lead;
    return color_mix(material_color(fragment, 0), material_color(fragment, 1),
                     color_quantise(share, 2 * BLEND_STEPS));
}

/* Liquid turns white where it is both fast and near air. */
static float foam_at(const struct fragment *fragment)
{
    float foam_speed = fragment->liquid->foam_speed;
    if (foam_speed <= 0)
        return 0;
    const float *sum = fragment->sample->value;
    float speed =
        sqrtf(sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2]) / fragment->sample->density;
    float air_share = clamp_float(2.2F * (0.98F - fragment->density), 0, 1);
    return clamp_float(1.5F * speed / foam_speed - 0.5F, 0, 1) * (0.12F + 0.55F * air_share);
}

static uint32_t finished_color(const struct fragment *fragment)
{
    const float deep_density = 0.9F; /* ripples in the density above this are not a surface */
    if (fragment->context->framing->flat)
        return material_color(fragment, 0);
    float light = depth_light(fragment->context, fragment->tile->depth);
    float facing = 0.85F * fragment->normal[UP] - 0.3F * fragment->normal[ACROSS];
    float rim = clamp_float(1.4F - fragment->inside / fragment->liquid->rim, 0, 1);
    /* A terminal cell at the surface has no third colour, so a strong rim would be broken there. */
    if (fragment->density < deep_density)
        light += rim * (fragment->context->hard_edges ? 0.1F * facing : 0.1F + 0.3F * facing);
    uint32_t color = depth_shade(fragment->context, blended_color(fragment), light);
    return color_mix(color, COLOR_WHITE, color_quantise(foam_at(fragment), FOAM_STEPS));
}

/* Three flat tones and a bright outline. */
static uint32_t pixel_art_color(const struct fragment *fragment, bool outline)
{
    if (outline)
        return color_shade(material_color(fragment, 0), 0.7F);
    float light = depth_light(fragment->context, fragment->tile->depth);
    return color_shade(material_color(fragment, 0), color_quantise(min_float(light, 0), 4));
}

static uint32_t density_color(const struct fragment *fragment)
{
    float density = color_quantise(fragment->density, DENSITY_STEPS);
    if (density <= 1)
        return color_mix(fragment->context->air, material_color(fragment, 0), density);
    return color_shade(material_color(fragment, 0), min_float(2.5F * (density - 1), 1));
}

static struct pixel mapped_pixel(const struct fragment *fragment)
{
    const struct density_sample *sample = fragment->sample;
    float value[3];
    for (int side = 0; side < 3; side++)
        value[side] = sample->value[side] / sample->density;
    float texels = min_float(fragment->liquid->tiles.cells, 1); /* to a pixel */
    return color_map_pixel(&fragment->context->map, value, (int)((float)fragment->x * texels),
                           -(int)((float)fragment->y * texels));
}

/* A horizontal surface is drawn to its height within the pixel, and any other edge is blended. */
static void blend_edge(struct pixel *under, struct pixel pixel, const struct fragment *fragment)
{
    const float horizontal = 0.8F; /* the least upward component of the normal */
    float cover = fragment->tile->amount;
    if (cover < 1 && fragment->normal[UP] > horizontal && fragment->inside > -0.5F) {
        pixel.fill = (uint8_t)(cover * PIXEL_FULL);
        pixel.above = under->above;
    } else if (cover < 1 && fragment->context->hard_edges) {
        pixel = cover < 0.5F ? *under : pixel;
    } else if (cover < 1) {
        pixel = pixel_solid(color_mix(under->color, pixel.color, cover),
                            cover < 0.5F ? under->material : pixel.material);
    }
    *under = pixel;
}

static void draw_finished(struct density_field *liquid)
{
    const double gravity = 9.81;
    const struct view *view = liquid->context->view;
    liquid->rim = max_float(1, 0.5F * (float)liquid->context->ortho.scale[UP]);
    /* The speed after a free fall through half the world's height. */
    if (view->cell_metres > 0)
        liquid->foam_speed = (float)(sqrt(gravity * view->extent.size[AXIS_Y] / view->cell_metres) *
                                     view->step_seconds);
    for (int y = 0; y < liquid->height; y++) {
        for (int x = 0; x < liquid->width; x++) {
            if (tiles_at(&liquid->tiles, x, y)->kind != KIND_LIQUID)
                continue;
            struct fragment fragment = fragment_at(liquid, x, y);
            locate_surface(&fragment);
            struct pixel pixel =
                liquid->context->map.field
                    ? mapped_pixel(&fragment)
                    : pixel_solid(finished_color(&fragment), fragment.sample->materials[0]);
            blend_edge(pixel_of(liquid, x, y), pixel, &fragment);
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
static void draw_pixel_art(const struct density_field *liquid)
{
    const struct tiles *tiles = &liquid->tiles;
    const struct rectangle *inside = &liquid->context->ortho.inside;
    int block = max_int((int)lround(liquid->context->ortho.scale[UP]), 1);
    for (int bottom = liquid->height; bottom > 0; bottom -= block) {
        for (int left = 0; left < liquid->width; left += block) {
            int x = min_int(left + block / 2, liquid->width - 1);
            int y = max_int(bottom - 1 - block / 2, 0);
            struct fragment fragment = fragment_at(liquid, x, y);
            if (fragment.tile->kind != KIND_LIQUID || !is_filled(tiles, x, y))
                continue;
            bool outline = !is_filled(tiles, x, y - block) || !is_filled(tiles, x, y + block) ||
                           !is_filled(tiles, x - block, y) || !is_filled(tiles, x + block, y);
            struct rectangle area = {inside->left + left, inside->top + bottom - block,
                                     inside->left + left + block, inside->top + bottom};
            canvas_fill(liquid->context->canvas, rectangle_intersect(area, *inside),
                        !liquid->context->map.field
                            ? pixel_solid(pixel_art_color(&fragment, outline),
                                          fragment.sample->materials[0])
                            : mapped_pixel(&fragment));
        }
    }
}

static void draw_density(const struct density_field *liquid)
{
    const struct render_context *context = liquid->context;
    const float faint = 0.5F / DENSITY_STEPS;
    for (int y = 0; y < liquid->height; y++) {
        for (int x = 0; x < liquid->width; x++) {
            struct fragment fragment = fragment_at(liquid, x, y);
            if (fragment.density < faint)
                continue;
            uint32_t color = context->map.field
                                 ? color_mix(context->air, mapped_pixel(&fragment).color,
                                             color_quantise(fragment.density, EDGE_STEPS))
                                 : density_color(&fragment);
            *pixel_of(liquid, x, y) = pixel_solid(color, PIXEL_SHADED);
        }
    }
}

bool density_field_draw(struct density_field *liquid, float reach)
{
    const struct render_context *context = liquid->context;
    int style = look_choice(&context->framing->look, LOOK_STYLE);
    liquid->tiles = (struct tiles){context, .cells = (float)(1 / context->ortho.scale[UP])};
    if (!normalise(liquid, reach) || !tiles_allocate(&liquid->tiles, liquid->width, liquid->height))
        return false;
    fill_tiles(liquid);
    if (!depth_smooth(&liquid->tiles))
        return false;
    if (style == STYLE_PIXEL)
        draw_pixel_art(liquid);
    else if (style == STYLE_DENSITY)
        draw_density(liquid);
    else
        draw_finished(liquid);
    return true;
}
