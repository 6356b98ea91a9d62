#include "render/slice.h"

#include "render/color.h"
#include "render/density_field.h"

#include <math.h>

enum { DIM_STEPS = 16 };

/* The view's samples in a pane's directions. */
struct layers {
    const struct view *view;
    const struct ortho *ortho;
    int size[3];
    size_t steps[3];
    int layer; /* of the slice; outside the stack if the view does not reach it */
};

/* One of the four columns of samples around a pixel. */
struct corner {
    int across, up;
    float weight;
};

/* What is met along one line of sight. */
struct column {
    float liquid, wall; /* samples of each, or for what is behind, how opaque and near they are */
    float opacity;      /* the share of the line that is blocked so far */
    uint8_t material;   /* of the first liquid */
};

static struct layers layers_of(const struct view *view, const struct ortho *ortho)
{
    struct layers layers = {view, ortho};
    for (int side = ACROSS; side <= BEHIND; side++) {
        layers.size[side] = view->size[ortho->axes[side]];
        layers.steps[side] = ortho_sample_step(ortho, view, side);
    }
    int offset = ortho->slice - view->request.region.low[ortho->axes[BEHIND]];
    layers.layer = offset < 0 ? -1 : offset / view->request.stride;
    return layers;
}

static size_t sample_index(const struct layers *layers, int across, int up, int layer)
{
    return (size_t)across * layers->steps[ACROSS] + (size_t)up * layers->steps[UP] +
           (size_t)layer * layers->steps[BEHIND];
}

static bool has_slice(const struct layers *layers)
{
    return layers->layer >= 0 && layers->layer < layers->size[BEHIND];
}

/* Finds the columns around a pixel, with bilinear weights; a column beyond the edge has none. */
static void find_corners(const struct layers *layers, int x, int y, struct corner corners[4])
{
    const struct view_request *request = &layers->view->request;
    const struct ortho *ortho = layers->ortho;
    const double cells[2] = {ortho_across(ortho, x + 0.5), ortho_up(ortho, y + 0.5)};
    int first[2];
    float shares[2];
    for (int side = ACROSS; side <= UP; side++) {
        float place =
            (float)(cells[side] - request->region.low[ortho->axes[side]]) / (float)request->stride;
        place = max_float(place + 0.5F, 0);
        first[side] = (int)place - 1;
        shares[side] = place - (float)(int)place;
    }
    for (int i = 0; i < 4; i++) {
        struct corner corner = {first[ACROSS] + i % 2, first[UP] + i / 2,
                                (i % 2 ? shares[ACROSS] : 1 - shares[ACROSS]) *
                                    (i / 2 ? shares[UP] : 1 - shares[UP])};
        bool within = corner.across >= 0 && corner.across < layers->size[ACROSS] &&
                      corner.up >= 0 && corner.up < layers->size[UP];
        corners[i] = within ? corner : (struct corner){0};
    }
}

static bool is_wall(const struct view *view, size_t sample)
{
    return view->appearances[view->material[sample]].kind == KIND_FIXED;
}

static struct column *allocate_columns(const struct render_context *context,
                                       const struct layers *layers)
{
    return context_alloc(context, (size_t)layers->size[ACROSS] * (size_t)layers->size[UP] + 1,
                         sizeof(struct column));
}

static struct column column_at(const struct layers *layers, const struct column *columns, int x,
                               int y)
{
    struct corner corners[4];
    find_corners(layers, x, y, corners);
    struct column sum = {0};
    float total = 1e-6F;
    float most = 0;
    for (int i = 0; i < 4; i++) {
        const struct column *column =
            &columns[(size_t)corners[i].up * (size_t)layers->size[ACROSS] +
                     (size_t)corners[i].across];
        float liquid = corners[i].weight * column->liquid;
        total += corners[i].weight;
        sum.liquid += liquid;
        sum.wall += corners[i].weight * column->wall;
        sum.opacity += corners[i].weight * column->opacity;
        if (liquid > most) {
            most = liquid;
            sum.material = column->material;
        }
    }
    sum.liquid /= total;
    sum.wall /= total;
    sum.opacity /= total;
    return sum;
}

/* Lays one layer behind those that the sights have passed. */
static void composite_layer(const struct layers *layers, int layer, float brightness,
                            struct column *columns)
{
    const struct view *view = layers->view;
    for (int up = 0; up < layers->size[UP]; up++) {
        size_t sample = sample_index(layers, 0, up, layer);
        for (int across = 0; across < layers->size[ACROSS];
             across++, columns++, sample += layers->steps[ACROSS]) {
            if (view->material[sample] == MATERIAL_AIR || columns->opacity >= 1)
                continue;
            float alpha = clamp_float(2 * view->amount[sample] - 0.3F, 0, 1 - columns->opacity);
            columns->opacity += alpha;
            if (is_wall(view, sample)) {
                columns->wall += alpha * brightness;
            } else if (alpha > 0) {
                columns->liquid += alpha * brightness;
                columns->material = columns->material ? columns->material : view->material[sample];
            }
        }
    }
}

/* Under a colour map, liquid that is not mapped is as grey as a wall. */
static uint32_t behind_color(const struct render_context *context, const struct column *column)
{
    bool colored = column->liquid > column->wall && context->map.kind == MAP_MATERIAL;
    float brightness = (column->liquid + column->wall) / column->opacity;
    return color_mix(context->air,
                     context->view->appearances[colored ? column->material : MATERIAL_WALL].color,
                     color_quantise(brightness, context->framing->flat ? 4 : DIM_STEPS));
}

bool slice_draw_behind(const struct render_context *context, const struct ortho *ortho)
{
    const float nearest = 0.55F;
    const float farthest = 0.25F;
    struct layers layers = layers_of(context->view, ortho);
    struct column *columns = allocate_columns(context, &layers);
    if (!columns || !has_slice(&layers))
        return columns != NULL;
    for (int distance = 1, layer = layers.layer + ortho->away;
         layer >= 0 && layer < layers.size[BEHIND]; distance++, layer += ortho->away) {
        float fade = min_float(2 * (float)distance / (float)layers.size[BEHIND], 1);
        composite_layer(&layers, layer, nearest + (farthest - nearest) * fade, columns);
    }
    for (int y = ortho->inside.top; y < ortho->inside.bottom; y++) {
        for (int x = ortho->inside.left; x < ortho->inside.right; x++) {
            struct column column = column_at(&layers, columns, x, y);
            if (column.opacity >= 0.5F)
                *canvas_at(context->canvas, x, y) =
                    pixel_solid(behind_color(context, &column), PIXEL_SHADED);
        }
    }
    return true;
}

static void add_sample(const struct layers *layers, const struct corner *corner,
                       struct density_sample *sum)
{
    const struct view *view = layers->view;
    size_t sample = sample_index(layers, corner->across, corner->up, layers->layer);
    if (corner->weight <= 0 || view->material[sample] == MATERIAL_AIR || is_wall(view, sample))
        return;
    float velocity[3] = {0};
    for (int side = ACROSS; view->request.extras & VIEW_VELOCITY && side <= BEHIND; side++)
        velocity[side] = view->velocity[sample][layers->ortho->axes[side]];
    density_sample_add(sum, corner->weight * view->amount[sample], view->material[sample],
                       view->request.extras & VIEW_PRESSURE ? view->pressure[sample] : 0, velocity);
}

bool slice_draw_liquid(const struct render_context *context, const struct ortho *ortho)
{
    struct layers layers = layers_of(context->view, ortho);
    if (!has_slice(&layers) || layers.size[ACROSS] == 0 || layers.size[UP] == 0)
        return true;
    struct density_field liquid;
    if (!density_field_create(context, ortho, &liquid))
        return false;
    for (int y = 0; y < liquid.height; y++) {
        for (int x = 0; x < liquid.width; x++) {
            struct corner corners[4];
            find_corners(&layers, ortho->inside.left + x, ortho->inside.top + y, corners);
            for (int i = 0; i < 4; i++)
                add_sample(&layers, &corners[i], density_field_at(&liquid, x, y));
        }
    }
    return density_field_draw(&liquid,
                              (enum look_style)look_choice(&context->framing->look, LOOK_STYLE),
                              (float)ortho->scale[UP] * (float)context->view->request.stride);
}

static void sum_layer(const struct layers *layers, int layer, struct column *columns)
{
    const struct view *view = layers->view;
    for (int up = 0; up < layers->size[UP]; up++) {
        size_t sample = sample_index(layers, 0, up, layer);
        for (int across = 0; across < layers->size[ACROSS];
             across++, columns++, sample += layers->steps[ACROSS])
            if (view->material[sample] != MATERIAL_AIR)
                *(is_wall(view, sample) ? &columns->wall : &columns->liquid) +=
                    view->amount[sample];
    }
}

bool slice_draw_thickness(const struct render_context *context, const struct ortho *ortho)
{
    struct layers layers = layers_of(context->view, ortho);
    struct column *columns = allocate_columns(context, &layers);
    if (!columns)
        return false;
    for (int layer = 0; layer < layers.size[BEHIND]; layer++)
        sum_layer(&layers, layer, columns);
    float depth = (float)max_int(layers.size[BEHIND], 1);
    uint32_t wall = context->view->appearances[MATERIAL_WALL].color;
    for (int y = ortho->inside.top; y < ortho->inside.bottom; y++) {
        for (int x = ortho->inside.left; x < ortho->inside.right; x++) {
            struct column column = column_at(&layers, columns, x, y);
            uint32_t color =
                color_mix(context->air, color_map_thickness_color(column.liquid / depth),
                          color_quantise(min_float(column.liquid, 1), 2));
            color = color_mix(color, wall, color_quantise(sqrtf(column.wall / depth), DIM_STEPS));
            if (color != context->air)
                *canvas_at(context->canvas, x, y) = pixel_solid(color, PIXEL_SHADED);
        }
    }
    return true;
}
