#include "support/mock_world.h"

#include "base/hash.h"
#include "base/memory.h"
#include "support/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct appearance appearances[MOCK_MATERIAL_COUNT] = {
    [MATERIAL_AIR] = {KIND_GAS, 0x080810},  [MATERIAL_WALL] = {KIND_FIXED, 0x767676, 0.15F},
    [WATER] = {KIND_LIQUID, 0x0087ff},      [OIL] = {KIND_LIQUID, 0xaf8700},
    [SAND] = {KIND_POWDER, 0xd7af5f, 0.6F}, [SALT] = {KIND_POWDER, 0xeeeeee, 0.3F},
    [STEAM] = {KIND_GAS, 0xd7d7ff},         [FIRE] = {KIND_GAS, 0xff8700, 0, 1},
    [METAL] = {KIND_FIXED, 0x8787af},
};

struct mock_world *mock_world_open(enum draw_style style, int width, int height, int depth)
{
    struct error error;
    struct mock_world *world = memory_new(1, sizeof *world, &error);
    assert_done(world, &error);
    world->framing.extent = (struct extent){depth > 1 ? 3 : 2, {width, height, depth}};
    world->framing.style = world->view.style = style;
    parameter_defaults(&look_keys, world->framing.look.values);
    memcpy(world->view.appearances, appearances, sizeof appearances);
    size_t count = extent_cells(&world->framing.extent);
    world->cells = memory_new(count, sizeof *world->cells, &error);
    world->particles =
        memory_new(style == DRAW_PARTICLES ? count : 0, sizeof *world->particles, &error);
    world->renderer = renderer_create(&error);
    assert_done(world->cells && world->particles && world->renderer, &error);
    return world;
}

void mock_world_close(struct mock_world *world)
{
    canvas_free(&world->canvas);
    renderer_destroy(world->renderer);
    view_free(&world->view);
    free(world->particles);
    free(world->cells);
    free(world);
}

struct mock_cell *mock_world_cell(const struct mock_world *world, int x, int y, int z)
{
    const int *size = world->framing.extent.size;
    return &world->cells[(z * size[AXIS_Y] + y) * size[AXIS_X] + x];
}

void mock_world_fill(struct mock_world *world, struct region region, int material, double amount)
{
    region = region_intersect(region, extent_region(&world->framing.extent));
    for (int z = region.low[AXIS_Z]; z < region.high[AXIS_Z]; z++)
        for (int y = region.low[AXIS_Y]; y < region.high[AXIS_Y]; y++)
            for (int x = region.low[AXIS_X]; x < region.high[AXIS_X]; x++)
                *mock_world_cell(world, x, y, z) = (struct mock_cell){(uint8_t)material, amount};
}

void mock_world_box(struct mock_world *world, int material, int x, int y, int width, int height)
{
    if (world->framing.style != DRAW_PARTICLES || appearances[material].kind != KIND_LIQUID) {
        mock_world_fill(world, (struct region){{x, y, 0}, {x + width, y + height, 1}}, material,
                        material != MATERIAL_AIR);
        return;
    }
    for (int row = y; row < y + height; row++)
        for (int column = x; column < x + width; column++)
            if (world->particle_count < extent_cells(&world->framing.extent))
                world->particles[world->particle_count++] = (struct particle){
                    {(float)column + 0.5F, (float)row + 0.5F, 0.5F}, .material = (uint8_t)material};
}

void mock_world_look(struct mock_world *world, const char *key, const char *value)
{
    struct error error;
    assert_done(
        parameter_assign(&look_keys, world->framing.look.values, key, value, "view", &error),
        &error);
}

static void read_cells(void *state, struct span span, struct cell *cells)
{
    const struct mock_cell *row = mock_world_cell(state, span.x, span.y, span.z);
    for (int i = 0; i < span.length; i++)
        cells[i] = (struct cell){row[i].material, row[i].amount};
}

static void read_pressure(void *state, int x, int y, int z, float value[3])
{
    value[0] = mock_world_cell(state, x, y, z)->pressure;
}

static void read_velocity(void *state, int x, int y, int z, float value[3])
{
    memcpy(value, mock_world_cell(state, x, y, z)->velocity, sizeof(float[3]));
}

static const struct field pressure = {FIELD_PRESSURE, .unit = "Pa", .shown_in = FIELD_IN_MAPS,
                                      .read_cell = read_pressure};
static const struct field velocity = {FIELD_VELOCITY, .unit = "m/s", .shown_in = FIELD_IN_MAPS,
                                      .read_cell = read_velocity};
static const struct field *const fields[] = {&pressure, &velocity, NULL};

static bool is_never_blank(void *state, const struct region *region)
{
    (void)state;
    (void)region;
    return false;
}

void mock_world_draw(struct mock_world *world, int width, int height)
{
    struct error error;
    struct view *view = &world->view;
    world->framing.width = width;
    world->framing.height = height;
    struct view_request request = render_request(&world->framing);
    assert_done(view_prepare(view, &request, &world->framing.extent, fields, &error), &error);
    view_sample(view, read_cells, is_never_blank, world);
    assert_done(view_reserve_particles(view, world->particle_count, &error), &error);
    for (size_t i = 0; i < world->particle_count; i++) {
        view->particles[view->particle_count++] = world->particles[i];
        if (view->field == &velocity)
            memcpy(view->particles[i].value, world->particles[i].velocity, sizeof(float[3]));
    }
    for (int i = 0; i < world->part_count; i++)
        assert_done(view_add_part(view, &world->parts[i], &error), &error);
    for (int i = 0; i < world->marker_count; i++)
        assert_done(view_add_marker(view, world->markers[i], &error), &error);
    mock_world_redraw(world);
}

void mock_world_redraw(struct mock_world *world)
{
    struct error error;
    assert_done(render_view(world->renderer, &world->view, &world->framing, &world->canvas,
                            &world->legend, &error),
                &error);
}

struct pixel mock_world_pixel(const struct mock_world *world, double x, double y, double z)
{
    double pixel[2];
    render_pixel_at(&world->framing, (double[3]){x, y, z}, pixel);
    assert_between(floor(pixel[0]), 0, world->canvas.width - 1);
    assert_between(floor(pixel[1]), 0, world->canvas.height - 1);
    return *canvas_at(&world->canvas, (int)pixel[0], (int)pixel[1]);
}

double mock_world_area(const struct mock_world *world, int material)
{
    double area = 0;
    for (int i = 0; i < world->canvas.width * world->canvas.height; i++)
        if (world->canvas.pixels[i].material == material)
            area += (double)world->canvas.pixels[i].fill / PIXEL_FULL;
    return area;
}

uint64_t mock_world_hash(const struct mock_world *world)
{
    uint64_t hash = 0;
    for (int i = 0; i < world->canvas.width * world->canvas.height; i++) {
        struct pixel pixel = world->canvas.pixels[i];
        hash = hash_mix(hash_mix(hash, (uint64_t)pixel.color << 32 | pixel.above), pixel.fill);
    }
    return hash;
}
