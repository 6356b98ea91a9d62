#include "render/render.h"

#include "base/memory.h"
#include "render/color.h"
#include "render/levels.h"
#include "render/matter.h"
#include "render/overlay.h"

#include <math.h>
#include <stdlib.h>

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

static unsigned wanted_fields(const struct framing *framing)
{
    enum look_map map = map_wanted(framing);
    unsigned fields = look_choice(&framing->look, LOOK_CHUNKS) ? VIEW_CHUNKS : 0;
    if (map == MAP_MATERIAL ||
        (framing->style == MATTER_PARTICLES && framing->extent.dimensions == 2))
        return fields;
    return fields | (map == MAP_PRESSURE ? VIEW_PRESSURE : VIEW_VELOCITY);
}

struct view_request render_request(const struct framing *framing)
{
    struct pane panes[PANE_LIMIT];
    int count = panes_lay_out(framing, panes);
    struct view_request request = {.fields = wanted_fields(framing)};
    request.region =
        count > 1 ? extent_region(&framing->extent) : pane_visible(panes, &framing->extent);
    request.stride = max_int((int)(1 / fmin(panes->scale[ACROSS], panes->scale[UP]) + 1e-9), 1);
    /* Samples keep their cells as the view is panned. */
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        request.region.low[axis] -= request.region.low[axis] % request.stride;
    return request;
}

static bool draw_pane(const struct drawing *drawing, const struct pane *pane)
{
    struct tiles tiles;
    drawing->scratch->used = 0;
    if (!tiles_gather(drawing, pane, &tiles))
        return false;
    if (drawing->view->style == MATTER_GRAINS) {
        if (!matter_draw_grains(&tiles))
            return false;
    } else {
        levels_draw(&tiles);
    }
    if (look_choice(&drawing->framing->look, LOOK_GRID))
        overlay_draw_grid(drawing, pane);
    overlay_draw_markers(drawing, pane);
    return true;
}

bool render_view(struct renderer *renderer, const struct view *view, const struct framing *framing,
                 struct canvas *canvas, struct legend *legend, struct error *error)
{
    if (!canvas_resize(canvas, framing->width, framing->height, error))
        return false;
    struct legend unwanted;
    renderer->map = map_fit(view, framing, renderer->map, legend ? legend : &unwanted);
    if (canvas->width == 0 || canvas->height == 0)
        return true;
    struct drawing drawing = {.view = view,
                              .framing = framing,
                              .canvas = canvas,
                              .map = renderer->map,
                              .air = view->appearances[MATERIAL_AIR].color,
                              .scratch = &renderer->scratch,
                              .error = error};
    struct pane panes[PANE_LIMIT];
    int count = panes_lay_out(framing, panes);
    overlay_draw_ground(&drawing, panes, count);
    for (int i = 0; i < count; i++)
        if (!draw_pane(&drawing, &panes[i]))
            return false;
    return true;
}

bool render_cell_at(const struct framing *framing, int x, int y, int cell[3])
{
    struct pane panes[PANE_LIMIT];
    const struct pane *pane = panes;
    for (int i = panes_lay_out(framing, panes) - 1; i > 0; i--)
        if (rectangle_contains(&panes[i].room, x, y))
            pane = &panes[i];
    cell[pane->axes[ACROSS]] = (int)floor(pane_across(pane, x + 0.5));
    cell[pane->axes[UP]] = (int)floor(pane_up(pane, y + 0.5));
    cell[pane->axes[BEHIND]] = pane->slice;
    struct region world = extent_region(&framing->extent);
    return region_contains(&world, cell[AXIS_X], cell[AXIS_Y], cell[AXIS_Z]);
}

void render_pixel_at(const struct framing *framing, const double point[3], double pixel[2])
{
    struct pane panes[PANE_LIMIT];
    panes_lay_out(framing, panes);
    pixel[0] = pane_x(panes, point[panes->axes[ACROSS]]);
    pixel[1] = pane_y(panes, point[panes->axes[UP]]);
}

double render_scale(const struct framing *framing)
{
    struct pane panes[PANE_LIMIT];
    panes_lay_out(framing, panes);
    return fmin(panes->scale[ACROSS], panes->scale[UP]);
}

void render_natural_size(const struct extent *extent, const struct look *look, int size[2])
{
    panes_natural_size(extent, look, size);
}
