#include "render/render.h"

#include "base/memory.h"
#include "render/camera.h"
#include "render/levels.h"
#include "render/lit.h"
#include "render/matter.h"
#include "render/overlay.h"
#include "render/particles.h"
#include "render/slice.h"
#include "render/solids.h"

#include <math.h>
#include <stdlib.h>

/* A 3D view is reduced until it has no more samples than this, which bounds the cost of a frame. */
static const double sample_limit = 1.2e6;

struct renderer {
    struct scratch scratch;
    struct map map; /* of the last picture */
};

struct renderer *renderer_create(struct error *error)
{
    return memory_new(1, sizeof(struct renderer), error);
}

void renderer_destroy(struct renderer *renderer)
{
    if (renderer)
        scratch_free(&renderer->scratch);
    free(renderer);
}

static bool is_mode(const struct extent *extent, const struct look *look, enum look_mode mode)
{
    return extent->dimensions == 3 && look_choice(look, LOOK_MODE) == (int)mode;
}

static bool is_lit(const struct framing *framing)
{
    return is_mode(&framing->extent, &framing->look, MODE_LIT);
}

static unsigned wanted_fields(const struct framing *framing, int stride)
{
    enum look_map map = map_wanted(framing);
    bool particles = framing->style == DRAW_PARTICLES;
    unsigned fields = look_choice(&framing->look, LOOK_CHUNKS) ? VIEW_CHUNKS : 0;
    if (particles && is_lit(framing) &&
        (stride == 1 || look_choice(&framing->look, LOOK_STYLE) == STYLE_PARTICLES))
        fields |= VIEW_PARTICLES;
    if (map == MAP_MATERIAL || (particles && framing->extent.dimensions == 2))
        return fields;
    return fields | (map == MAP_PRESSURE ? VIEW_PRESSURE : VIEW_VELOCITY);
}

static double count_samples(const struct view_request *request)
{
    double count = 1;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        count *= divide_up(request->region.high[axis] - request->region.low[axis], request->stride);
    return count;
}

struct view_request render_request(const struct framing *framing)
{
    struct pane panes[PANE_LIMIT];
    bool whole = panes_lay_out(framing, panes) > 1 || is_lit(framing);
    struct view_request request = {.region = whole ? extent_region(&framing->extent)
                                                   : pane_visible(panes, &framing->extent)};
    /* The lit view smooths its samples, so it wants more of them than it has pixels. */
    double cells = (is_lit(framing) ? 0.7 : 1) / render_scale(framing);
    request.stride = (int)fmin(fmax(cells + 1e-9, 1), EXTENT_SIDE_LIMIT);
    while (framing->extent.dimensions == 3 && count_samples(&request) > sample_limit)
        request.stride++;
    request.extras = wanted_fields(framing, request.stride);
    /* Samples keep their cells as the view is panned. */
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        request.region.low[axis] -= request.region.low[axis] % request.stride;
    return request;
}

/* Liquid that is not on the grid. It must know where walls and bodies are, and lie under them. */
static bool draw_continuum(const struct tiles *tiles)
{
    const struct drawing *drawing = tiles->drawing;
    bool sliced = drawing->view->extent.dimensions == 3;
    if (sliced && !slice_draw_behind(drawing, tiles->pane))
        return false;
    matter_draw_fixed(tiles);
    solids_draw(drawing, tiles->pane);
    if (!(sliced ? slice_draw_liquid : particles_draw)(drawing, tiles->pane))
        return false;
    matter_draw_fixed(tiles);
    solids_draw(drawing, tiles->pane);
    return true;
}

static bool draw_matter(const struct drawing *drawing, const struct pane *pane)
{
    const struct view *view = drawing->view;
    if (is_mode(&view->extent, &drawing->framing->look, MODE_THICKNESS))
        return slice_draw_thickness(drawing, pane);
    struct tiles tiles;
    if (!tiles_gather(drawing, pane, &tiles))
        return false;
    if (view->extent.dimensions == 3 || view->style == DRAW_PARTICLES)
        return draw_continuum(&tiles);
    return view->style == DRAW_GRAINS ? matter_draw_grains(&tiles) : levels_draw(&tiles);
}

static bool draw_panes(const struct drawing *drawing, struct legend *legend)
{
    const struct framing *framing = drawing->framing;
    struct pane panes[PANE_LIMIT];
    int count = panes_lay_out(framing, panes);
    if (is_mode(&framing->extent, &framing->look, MODE_THICKNESS))
        map_describe_thickness(framing->extent.size[panes->axes[BEHIND]], legend);
    overlay_draw_ground(drawing, panes, count);
    for (const struct pane *pane = panes; pane < panes + count; pane++) {
        if (pane->inside.left == pane->inside.right || pane->inside.top == pane->inside.bottom)
            continue;
        drawing->scratch->used = 0;
        if (!draw_matter(drawing, pane))
            return false;
        if (look_choice(&framing->look, LOOK_GRID))
            overlay_draw_grid(drawing, pane);
        overlay_draw_markers(drawing, pane);
        overlay_draw_crosshair(drawing, pane, panes, count);
    }
    return true;
}

bool render_view(struct renderer *renderer, const struct view *view, const struct framing *framing,
                 struct canvas *canvas, struct legend *legend, struct error *error)
{
    if (!canvas_resize(canvas, framing->width, framing->height, error))
        return false;
    struct legend unwanted;
    legend = legend ? legend : &unwanted;
    renderer->map = map_fit(view, framing, renderer->map, legend);
    renderer->scratch.used = 0;
    struct drawing drawing = {.view = view,
                              .framing = framing,
                              .canvas = canvas,
                              .map = renderer->map,
                              .air = view->appearances[MATERIAL_AIR].color,
                              .crisp = framing->flat || !framing->smooth,
                              .scratch = &renderer->scratch,
                              .error = error};
    return is_lit(framing) ? lit_draw(&drawing) : draw_panes(&drawing, legend);
}

/* Where the line of sight through a pixel meets the slice, in cells. */
static void point_in_slice(const struct framing *framing, const struct pane *pane, int x, int y,
                           double point[3])
{
    int behind = pane->axes[BEHIND];
    point[pane->axes[ACROSS]] = pane_across(pane, x + 0.5);
    point[pane->axes[UP]] = pane_up(pane, y + 0.5);
    if (is_lit(framing)) {
        struct camera camera = camera_aim(framing);
        struct ray ray = camera_ray(&camera, (float)x + 0.5F, (float)y + 0.5F);
        float distance = ((float)pane->slice + 0.5F - ray.origin.at[behind]) *
                         ray_slowness(ray.direction.at[behind]);
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            point[axis] = ray_at(&ray, distance).at[axis];
    }
    point[behind] = pane->slice;
}

static struct pane pane_at(const struct framing *framing, int x, int y)
{
    struct pane panes[PANE_LIMIT];
    for (int i = panes_lay_out(framing, panes) - 1; i > 0; i--)
        if (rectangle_contains(&panes[i].room, x, y))
            return panes[i];
    return panes[0];
}

int render_depth_axis(const struct framing *framing, int x, int y)
{
    return pane_at(framing, x, y).axes[BEHIND];
}

bool render_cell_at(const struct framing *framing, int x, int y, int cell[3])
{
    struct pane pane = pane_at(framing, x, y);
    double point[3];
    point_in_slice(framing, &pane, x, y, point);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        cell[axis] = (int)floor(fmin(fmax(point[axis], -EXTENT_SIDE_LIMIT), 2 * EXTENT_SIDE_LIMIT));
    struct region world = extent_region(&framing->extent);
    return region_contains(&world, cell[AXIS_X], cell[AXIS_Y], cell[AXIS_Z]);
}

void render_pixel_at(const struct framing *framing, const double point[3], double pixel[2])
{
    if (is_lit(framing)) {
        struct camera camera = camera_aim(framing);
        struct triple place = {{(float)point[0], (float)point[1], (float)point[2]}};
        place = camera_project(&camera, place);
        pixel[0] = place.at[0];
        pixel[1] = place.at[1];
        return;
    }
    struct pane panes[PANE_LIMIT];
    panes_lay_out(framing, panes);
    pixel[0] = pane_x(panes, point[panes->axes[ACROSS]]);
    pixel[1] = pane_y(panes, point[panes->axes[UP]]);
}

double render_scale(const struct framing *framing)
{
    if (is_lit(framing))
        return camera_aim(framing).scale;
    struct pane panes[PANE_LIMIT];
    panes_lay_out(framing, panes);
    return fmin(panes->scale[ACROSS], panes->scale[UP]);
}

void render_natural_size(const struct extent *extent, const struct look *look, int size[2])
{
    if (is_mode(extent, look, MODE_LIT))
        camera_natural_size(extent, look, size);
    else
        panes_natural_size(extent, look, size);
}
