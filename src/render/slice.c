#include "render/slice.h"

#include "render/color.h"
#include "render/sheet.h"

#include <math.h>

enum { DIM_STEPS = 16 };

/* The view's samples in a pane's directions. */
struct stack {
    const struct view *view;
    const struct pane *pane;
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
struct world_frame {
    float liquid, wall; /* samples of each, or for what is behind, how opaque and near they are */
    float hidden;       /* the share of the line that is blocked so far */
    uint8_t material;   /* of the first liquid */
};

static struct stack stack_of(const struct view *view, const struct pane *pane)
{
    struct stack stack = {view, pane};
    for (int side = ACROSS; side <= BEHIND; side++) {
        stack.size[side] = view->size[pane->axes[side]];
        stack.steps[side] = pane_sample_step(pane, view, side);
    }
    int offset = pane->slice - view->request.region.low[pane->axes[BEHIND]];
    stack.layer = offset < 0 ? -1 : offset / view->request.stride;
    return stack;
}

static size_t stack_index(const struct stack *stack, int across, int up, int layer)
{
    return (size_t)across * stack->steps[ACROSS] + (size_t)up * stack->steps[UP] +
           (size_t)layer * stack->steps[BEHIND];
}

static bool has_slice(const struct stack *stack)
{
    return stack->layer >= 0 && stack->layer < stack->size[BEHIND];
}

/* Finds the columns around a pixel, with bilinear weights; a column beyond the edge has none. */
static void find_corners(const struct stack *stack, int x, int y, struct corner corners[4])
{
    const struct view_request *request = &stack->view->request;
    const struct pane *pane = stack->pane;
    const double cells[2] = {pane_across(pane, x + 0.5), pane_up(pane, y + 0.5)};
    int first[2];
    float shares[2];
    for (int side = ACROSS; side <= UP; side++) {
        float place =
            (float)(cells[side] - request->region.low[pane->axes[side]]) / (float)request->stride;
        place = max_float(place + 0.5F, 0);
        first[side] = (int)place - 1;
        shares[side] = place - (float)(int)place;
    }
    for (int i = 0; i < 4; i++) {
        struct corner corner = {first[ACROSS] + i % 2, first[UP] + i / 2,
                                (i % 2 ? shares[ACROSS] : 1 - shares[ACROSS]) *
                                    (i / 2 ? shares[UP] : 1 - shares[UP])};
        bool within = corner.across >= 0 && corner.across < stack->size[ACROSS] && corner.up >= 0 &&
                      corner.up < stack->size[UP];
        corners[i] = within ? corner : (struct corner){0};
    }
}

static bool is_wall(const struct view *view, size_t sample)
{
    return view->appearances[view->material[sample]].kind == KIND_FIXED;
}

static struct world_frame *borrow_sights(const struct drawing *drawing, const struct stack *stack)
{
    return drawing_borrow(drawing, (size_t)stack->size[ACROSS] * (size_t)stack->size[UP] + 1,
                          sizeof(struct world_frame));
}

static struct world_frame sight_at(const struct stack *stack, const struct world_frame *sights,
                                   int x, int y)
{
    struct corner corners[4];
    find_corners(stack, x, y, corners);
    struct world_frame sum = {0};
    float total = 1e-6F;
    float most = 0;
    for (int i = 0; i < 4; i++) {
        const struct world_frame *sight =
            &sights[(size_t)corners[i].up * (size_t)stack->size[ACROSS] +
                    (size_t)corners[i].across];
        float liquid = corners[i].weight * sight->liquid;
        total += corners[i].weight;
        sum.liquid += liquid;
        sum.wall += corners[i].weight * sight->wall;
        sum.hidden += corners[i].weight * sight->hidden;
        if (liquid > most) {
            most = liquid;
            sum.material = sight->material;
        }
    }
    sum.liquid /= total;
    sum.wall /= total;
    sum.hidden /= total;
    return sum;
}

/* Lays one layer behind those that the sights have passed. */
static void look_through(const struct stack *stack, int layer, float nearness,
                         struct world_frame *sights)
{
    const struct view *view = stack->view;
    for (int up = 0; up < stack->size[UP]; up++) {
        size_t sample = stack_index(stack, 0, up, layer);
        for (int across = 0; across < stack->size[ACROSS];
             across++, sights++, sample += stack->steps[ACROSS]) {
            if (view->material[sample] == MATERIAL_AIR || sights->hidden >= 1)
                continue;
            float opacity = clamp_float(2 * view->amount[sample] - 0.3F, 0, 1 - sights->hidden);
            sights->hidden += opacity;
            if (is_wall(view, sample)) {
                sights->wall += opacity * nearness;
            } else if (opacity > 0) {
                sights->liquid += opacity * nearness;
                sights->material = sights->material ? sights->material : view->material[sample];
            }
        }
    }
}

/* Under a colour map, liquid that is not mapped is as grey as a wall. */
static uint32_t dimmed_color(const struct drawing *drawing, const struct world_frame *sight)
{
    bool colored = sight->liquid > sight->wall && drawing->map.kind == MAP_MATERIAL;
    float nearness = (sight->liquid + sight->wall) / sight->hidden;
    return color_mix(drawing->air,
                     drawing->view->appearances[colored ? sight->material : MATERIAL_WALL].color,
                     color_step(nearness, drawing->framing->flat ? 4 : DIM_STEPS));
}

bool slice_draw_behind(const struct drawing *drawing, const struct pane *pane)
{
    const float nearest = 0.55F;
    const float farthest = 0.25F;
    struct stack stack = stack_of(drawing->view, pane);
    struct world_frame *sights = borrow_sights(drawing, &stack);
    if (!sights || !has_slice(&stack))
        return sights != NULL;
    for (int distance = 1, layer = stack.layer + pane->away;
         layer >= 0 && layer < stack.size[BEHIND]; distance++, layer += pane->away) {
        float remoteness = min_float(2 * (float)distance / (float)stack.size[BEHIND], 1);
        look_through(&stack, layer, nearest + (farthest - nearest) * remoteness, sights);
    }
    for (int y = pane->inside.top; y < pane->inside.bottom; y++) {
        for (int x = pane->inside.left; x < pane->inside.right; x++) {
            struct world_frame sight = sight_at(&stack, sights, x, y);
            if (sight.hidden >= 0.5F)
                *canvas_at(drawing->canvas, x, y) =
                    pixel_solid(dimmed_color(drawing, &sight), PIXEL_SHADED);
        }
    }
    return true;
}

static void add_sample(const struct stack *stack, const struct corner *corner,
                       struct wetness *wetness)
{
    const struct view *view = stack->view;
    size_t sample = stack_index(stack, corner->across, corner->up, stack->layer);
    if (corner->weight <= 0 || view->material[sample] == MATERIAL_AIR || is_wall(view, sample))
        return;
    float velocity[3] = {0};
    for (int side = ACROSS; view->request.extras & VIEW_VELOCITY && side <= BEHIND; side++)
        velocity[side] = view->velocity[sample][stack->pane->axes[side]];
    wetness_add(wetness, corner->weight * view->amount[sample], view->material[sample],
                view->request.extras & VIEW_PRESSURE ? view->pressure[sample] : 0, velocity);
}

bool slice_draw_liquid(const struct drawing *drawing, const struct pane *pane)
{
    struct stack stack = stack_of(drawing->view, pane);
    if (!has_slice(&stack) || stack.size[ACROSS] == 0 || stack.size[UP] == 0)
        return true;
    struct sheet sheet;
    if (!sheet_create(drawing, pane, &sheet))
        return false;
    for (int y = 0; y < sheet.height; y++) {
        for (int x = 0; x < sheet.width; x++) {
            struct corner corners[4];
            find_corners(&stack, pane->inside.left + x, pane->inside.top + y, corners);
            for (int i = 0; i < 4; i++)
                add_sample(&stack, &corners[i], sheet_at(&sheet, x, y));
        }
    }
    return sheet_draw(&sheet, (enum look_style)look_choice(&drawing->framing->look, LOOK_STYLE),
                      (float)pane->scale[UP] * (float)drawing->view->request.stride);
}

static void sum_layer(const struct stack *stack, int layer, struct world_frame *sights)
{
    const struct view *view = stack->view;
    for (int up = 0; up < stack->size[UP]; up++) {
        size_t sample = stack_index(stack, 0, up, layer);
        for (int across = 0; across < stack->size[ACROSS];
             across++, sights++, sample += stack->steps[ACROSS])
            if (view->material[sample] != MATERIAL_AIR)
                *(is_wall(view, sample) ? &sights->wall : &sights->liquid) += view->amount[sample];
    }
}

bool slice_draw_thickness(const struct drawing *drawing, const struct pane *pane)
{
    struct stack stack = stack_of(drawing->view, pane);
    struct world_frame *sights = borrow_sights(drawing, &stack);
    if (!sights)
        return false;
    for (int layer = 0; layer < stack.size[BEHIND]; layer++)
        sum_layer(&stack, layer, sights);
    float depth = (float)max_int(stack.size[BEHIND], 1);
    uint32_t wall = drawing->view->appearances[MATERIAL_WALL].color;
    for (int y = pane->inside.top; y < pane->inside.bottom; y++) {
        for (int x = pane->inside.left; x < pane->inside.right; x++) {
            struct world_frame sight = sight_at(&stack, sights, x, y);
            uint32_t color = color_mix(drawing->air, map_thickness_color(sight.liquid / depth),
                                       color_step(min_float(sight.liquid, 1), 2));
            color = color_mix(color, wall, color_step(sqrtf(sight.wall / depth), DIM_STEPS));
            if (color != drawing->air)
                *canvas_at(drawing->canvas, x, y) = pixel_solid(color, PIXEL_SHADED);
        }
    }
    return true;
}
