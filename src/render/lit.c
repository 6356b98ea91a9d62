#include "render/lit.h"

#include "render/camera.h"
#include "render/color.h"
#include "render/overlay.h"
#include "render/trace.h"

#include <stdlib.h>

static const uint32_t frame_color = 0xa8b2c6;
static const uint32_t slice_color = 0xffd75f;

/* Pixels whose colours differ by more than this in a channel lie on an edge, and get more rays. */
enum { EDGE_CONTRAST = 28 };

/* One lit picture in the making. */
struct exposure {
    const struct drawing *drawing;
    struct camera camera;
    struct tracer tracer;
    struct sighting *sightings; /* one for each pixel */
};

static struct sighting *sighting_at(const struct exposure *exposure, int x, int y)
{
    return &exposure->sightings[(size_t)y * (size_t)exposure->drawing->canvas->width + (size_t)x];
}

static struct sighting look_at(const struct exposure *exposure, float x, float y)
{
    return tracer_follow(&exposure->tracer, camera_ray(&exposure->camera, x, y));
}

static bool contrasts(uint32_t a, uint32_t b)
{
    for (int shift = 0; a != b && shift < 24; shift += 8)
        if (abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)) > EDGE_CONTRAST)
            return true;
    return false;
}

static bool is_on_edge(const struct exposure *exposure, int x, int y)
{
    const struct canvas *canvas = exposure->drawing->canvas;
    const struct sighting *here = sighting_at(exposure, x, y);
    return (x > 0 && contrasts(here->color, here[-1].color)) ||
           (x + 1 < canvas->width && contrasts(here->color, here[1].color)) ||
           (y > 0 && contrasts(here->color, here[-canvas->width].color)) ||
           (y + 1 < canvas->height && contrasts(here->color, here[canvas->width].color));
}

/* The mean of the middle and two more points, which differ in both row and column. */
static uint32_t soften(const struct exposure *exposure, int x, int y)
{
    uint32_t first = look_at(exposure, (float)x + 0.17F, (float)y + 0.25F).color;
    uint32_t second = look_at(exposure, (float)x + 0.83F, (float)y + 0.75F).color;
    return color_mix(color_mix(first, second, 0.5F), sighting_at(exposure, x, y)->color, 1.0F / 3);
}

static void trace_picture(const struct exposure *exposure)
{
    const struct drawing *drawing = exposure->drawing;
    const struct canvas *canvas = drawing->canvas;
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++)
            *sighting_at(exposure, x, y) = look_at(exposure, (float)x + 0.5F, (float)y + 0.5F);
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            uint32_t color = sighting_at(exposure, x, y)->color;
            if (!drawing->crisp && is_on_edge(exposure, x, y))
                color = soften(exposure, x, y);
            *canvas_at(canvas, x, y) =
                pixel_solid(color, color == drawing->air ? MATERIAL_AIR : PIXEL_SHADED);
        }
    }
}

/* A shaded ball, or one pixel where there is no room for more. */
static void draw_bead(const struct exposure *exposure, struct triple point, uint32_t color)
{
    const struct canvas *canvas = exposure->drawing->canvas;
    float radius_cells = exposure->tracer.beads ? 0.5F : 0.35F;
    struct triple centre = camera_project(&exposure->camera, point);
    float radius = radius_cells * exposure->camera.scale * exposure->camera.distance / centre.at[2];
    float reach = max_float(radius, 0.5F);
    int right = (int)clamp_float(centre.at[0] + reach + 0.5F, 0, (float)canvas->width);
    int bottom = (int)clamp_float(centre.at[1] + reach + 0.5F, 0, (float)canvas->height);
    int left = (int)clamp_float(centre.at[0] - reach + 0.5F, 0, (float)right);
    for (int y = (int)clamp_float(centre.at[1] - reach + 0.5F, 0, (float)bottom); y < bottom; y++) {
        for (int x = left; x < right; x++) {
            float across = ((float)x + 0.5F - centre.at[0]) / max_float(radius, 0.75F);
            float down = ((float)y + 0.5F - centre.at[1]) / max_float(radius, 0.75F);
            float bulge = 1 - across * across - down * down;
            float distance = centre.at[2] - radius_cells * bulge;
            if (bulge < 0 || distance > sighting_at(exposure, x, y)->distance)
                continue;
            sighting_at(exposure, x, y)->distance = distance;
            float light = 0.4F * bulge - 0.25F * (across + down) - 0.25F;
            *canvas_at(canvas, x, y) = pixel_solid(color_shade(color, light), PIXEL_SHADED);
        }
    }
}

/* All the particles in their own look; otherwise the spray that is too fine to have a surface. */
static void draw_beads(const struct exposure *exposure)
{
    const struct drawing *drawing = exposure->drawing;
    const struct view *view = drawing->view;
    for (size_t i = 0; i < view->particle_count; i++) {
        const struct particle *particle = &view->particles[i];
        struct triple point = {
            {particle->position[0], particle->position[1], particle->position[2]}};
        if (!exposure->tracer.beads && tracer_is_submerged(&exposure->tracer, point))
            continue;
        uint32_t color = view->appearances[particle->material].color;
        if (drawing->map.kind != MAP_MATERIAL)
            color =
                map_sample_color(&drawing->map, view, tracer_sample_at(&exposure->tracer, point));
        else if (!exposure->tracer.beads)
            color = color_shade(color, 0.25F);
        draw_bead(exposure, point, color);
    }
}

/* Where matter hides a line, it shows faintly. */
static void draw_line(const struct exposure *exposure, struct triple from, struct triple to,
                      uint32_t color, float strength)
{
    const float hidden_share = 0.2F;
    const float faint = 0.3F; /* on a terminal, such a line would only roughen the matter */
    const struct canvas *canvas = exposure->drawing->canvas;
    from = camera_project(&exposure->camera, from);
    struct triple span = triple_add(camera_project(&exposure->camera, to), -1, from);
    int major = fabsf(span.at[0]) >= fabsf(span.at[1]) ? 0 : 1;
    const float limits[2] = {(float)canvas->width, (float)canvas->height};
    float start = min_float(from.at[major], from.at[major] + span.at[major]);
    int first = (int)clamp_float(start + 0.5F, 0, limits[major]);
    int end = (int)clamp_float(start + fabsf(span.at[major]) + 0.5F, 0, limits[major]);
    float tolerance = 0.02F * exposure->camera.distance + 2 / exposure->camera.scale;
    for (int i = first; i < end; i++) {
        struct triple point =
            triple_add(from, ((float)i + 0.5F - from.at[major]) / span.at[major], span);
        if (!(point.at[1 - major] >= 0 && point.at[1 - major] < limits[1 - major]))
            continue;
        int x = major == 0 ? i : (int)point.at[0];
        int y = major == 1 ? i : (int)point.at[1];
        bool hidden = point.at[2] > sighting_at(exposure, x, y)->distance + tolerance;
        if (!sighting_at(exposure, x, y)->matter || !exposure->drawing->crisp || strength > faint)
            pixel_tint(canvas_at(canvas, x, y), color, hidden ? hidden_share * strength : strength);
    }
}

/* The edges of a region; one with no depth has four. */
static void draw_frame(const struct exposure *exposure, const struct region *region, uint32_t color,
                       float strength)
{
    int flat_axes = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        flat_axes |= (region->low[axis] == region->high[axis]) << axis;
    for (int corner = 0; corner < 8; corner++) {
        struct triple from;
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            from.at[axis] = (float)(corner >> axis & 1 ? region->high[axis] : region->low[axis]);
        for (int axis = 0; !(corner & flat_axes) && axis < AXIS_COUNT; axis++) {
            struct triple to = from;
            to.at[axis] = (float)region->high[axis];
            if (to.at[axis] > from.at[axis])
                draw_line(exposure, from, to, color, strength);
        }
    }
}

/* The slice is outlined once it has been moved, or with the grid. */
static void draw_frames(const struct exposure *exposure)
{
    const struct view *view = exposure->drawing->view;
    const struct framing *framing = exposure->drawing->framing;
    struct region box = extent_region(&view->extent);
    draw_frame(exposure, &box, frame_color, exposure->drawing->crisp ? 0.25F : 0.35F);
    for (size_t i = 0; i < view->marker_count; i++) {
        const struct marker *marker = &view->markers[i];
        if (overlay_shows(exposure->drawing, marker))
            draw_frame(exposure, &marker->region, overlay_marker_color(view, marker),
                       marker->kind == MARKER_PROBE ? 0.08F : 0.4F);
    }
    if (look_choice(&framing->look, LOOK_SLICE) < 0 && !look_choice(&framing->look, LOOK_GRID))
        return;
    struct pane panes[PANE_LIMIT];
    panes_lay_out(framing, panes);
    box.low[panes->axes[BEHIND]] = box.high[panes->axes[BEHIND]] = panes->slice;
    draw_frame(exposure, &box, slice_color, 0.8F);
}

bool lit_draw(const struct drawing *drawing)
{
    struct exposure exposure = {drawing, camera_aim(drawing->framing)};
    exposure.sightings =
        drawing_borrow(drawing, (size_t)drawing->canvas->width * (size_t)drawing->canvas->height,
                       sizeof *exposure.sightings);
    if (!exposure.sightings ||
        !tracer_prepare(&exposure.tracer, drawing, exposure.camera.right, exposure.camera.forward))
        return false;
    trace_picture(&exposure);
    draw_beads(&exposure);
    draw_frames(&exposure);
    return true;
}
