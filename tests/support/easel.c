#include "support/easel.h"

#include "base/hash.h"
#include "base/memory.h"
#include "support/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct appearance appearances[EASEL_MATERIAL_COUNT] = {
    [MATERIAL_AIR] = {KIND_GAS, 0x080810},  [MATERIAL_WALL] = {KIND_FIXED, 0x767676, 0.15F},
    [WATER] = {KIND_LIQUID, 0x0087ff},      [OIL] = {KIND_LIQUID, 0xaf8700},
    [SAND] = {KIND_POWDER, 0xd7af5f, 0.6F}, [SALT] = {KIND_POWDER, 0xeeeeee, 0.3F},
    [STEAM] = {KIND_GAS, 0xd7d7ff},         [FIRE] = {KIND_GAS, 0xff8700, 0, 1},
    [METAL] = {KIND_FIXED, 0x8787af},
};

struct easel *easel_open(enum draw_style style, int width, int height, int depth)
{
    struct error error;
    struct easel *easel = memory_new(1, sizeof *easel, &error);
    assert_done(easel, &error);
    easel->framing.extent = (struct extent){depth > 1 ? 3 : 2, {width, height, depth}};
    easel->framing.style = easel->view.style = style;
    parameter_defaults(&look_keys, easel->framing.look.values);
    memcpy(easel->view.appearances, appearances, sizeof appearances);
    size_t count = extent_cells(&easel->framing.extent);
    easel->cells = memory_new(count, sizeof *easel->cells, &error);
    easel->particles =
        memory_new(style == DRAW_PARTICLES ? count : 0, sizeof *easel->particles, &error);
    easel->renderer = renderer_create(&error);
    assert_done(easel->cells && easel->particles && easel->renderer, &error);
    return easel;
}

void easel_close(struct easel *easel)
{
    canvas_free(&easel->canvas);
    renderer_destroy(easel->renderer);
    view_free(&easel->view);
    free(easel->particles);
    free(easel->cells);
    free(easel);
}

struct cell *easel_cell(const struct easel *easel, int x, int y, int z)
{
    const int *size = easel->framing.extent.size;
    return &easel->cells[(z * size[AXIS_Y] + y) * size[AXIS_X] + x];
}

void easel_fill(struct easel *easel, struct region region, int material, double amount)
{
    region = region_intersect(region, extent_region(&easel->framing.extent));
    for (int z = region.low[AXIS_Z]; z < region.high[AXIS_Z]; z++)
        for (int y = region.low[AXIS_Y]; y < region.high[AXIS_Y]; y++)
            for (int x = region.low[AXIS_X]; x < region.high[AXIS_X]; x++)
                *easel_cell(easel, x, y, z) = (struct cell){(uint8_t)material, amount};
}

void easel_box(struct easel *easel, int material, int x, int y, int width, int height)
{
    if (easel->framing.style != DRAW_PARTICLES || appearances[material].kind != KIND_LIQUID) {
        easel_fill(easel, (struct region){{x, y, 0}, {x + width, y + height, 1}}, material,
                   material != MATERIAL_AIR);
        return;
    }
    for (int row = y; row < y + height; row++)
        for (int column = x; column < x + width; column++)
            if (easel->particle_count < extent_cells(&easel->framing.extent))
                easel->particles[easel->particle_count++] = (struct particle){
                    {(float)column + 0.5F, (float)row + 0.5F, 0.5F}, .material = (uint8_t)material};
}

void easel_look(struct easel *easel, const char *key, const char *value)
{
    struct error error;
    assert_done(
        parameter_assign(&look_keys, easel->framing.look.values, key, value, "view", &error),
        &error);
}

static void read_cells(void *state, struct span span, struct cell *cells)
{
    memcpy(cells, easel_cell(state, span.x, span.y, span.z), (size_t)span.length * sizeof *cells);
}

static bool is_never_blank(void *state, const struct region *region)
{
    (void)state;
    (void)region;
    return false;
}

void easel_draw(struct easel *easel, int width, int height)
{
    struct error error;
    struct view *view = &easel->view;
    easel->framing.width = width;
    easel->framing.height = height;
    struct view_request request = render_request(&easel->framing);
    assert_done(view_prepare(view, &request, &easel->framing.extent, &error), &error);
    view_sample(view, read_cells, is_never_blank, easel);
    assert_done(view_reserve_particles(view, easel->particle_count, &error), &error);
    for (size_t i = 0; i < easel->particle_count; i++)
        view->particles[view->particle_count++] = easel->particles[i];
    for (int i = 0; i < easel->part_count; i++)
        assert_done(view_add_part(view, &easel->parts[i], &error), &error);
    for (int i = 0; i < easel->marker_count; i++)
        assert_done(view_add_marker(view, easel->markers[i], &error), &error);
    easel_redraw(easel);
}

void easel_redraw(struct easel *easel)
{
    struct error error;
    assert_done(render_view(easel->renderer, &easel->view, &easel->framing, &easel->canvas,
                            &easel->legend, &error),
                &error);
}

struct pixel easel_pixel(const struct easel *easel, double x, double y, double z)
{
    double pixel[2];
    render_pixel_at(&easel->framing, (double[3]){x, y, z}, pixel);
    assert_between(floor(pixel[0]), 0, easel->canvas.width - 1);
    assert_between(floor(pixel[1]), 0, easel->canvas.height - 1);
    return *canvas_at(&easel->canvas, (int)pixel[0], (int)pixel[1]);
}

double easel_area(const struct easel *easel, int material)
{
    double area = 0;
    for (int i = 0; i < easel->canvas.width * easel->canvas.height; i++)
        if (easel->canvas.pixels[i].material == material)
            area += (double)easel->canvas.pixels[i].fill / PIXEL_FULL;
    return area;
}

uint64_t easel_hash(const struct easel *easel)
{
    uint64_t hash = 0;
    for (int i = 0; i < easel->canvas.width * easel->canvas.height; i++) {
        struct pixel pixel = easel->canvas.pixels[i];
        hash = hash_mix(hash_mix(hash, (uint64_t)pixel.color << 32 | pixel.above), pixel.fill);
    }
    return hash;
}
