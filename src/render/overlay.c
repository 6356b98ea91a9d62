#include "render/overlay.h"

#include "base/memory.h"
#include "render/color.h"

#include <math.h>
#include <string.h>

static const uint32_t surround_color = 0x1c1c1c;
static const uint32_t rim_color = 0x3a3a3a;
static const uint32_t grid_color = 0x8a8a8a;
static const uint32_t drain_color = 0xaf5fd7;
static const uint32_t probe_color = 0xffffff;
static const uint32_t stripe_colors[] = {0x00d75f, 0xff5fd7, 0xffaf00, 0x00d7ff,
                                         0xff5f5f, 0xaf87ff, 0xd7ff00, 0xffffff};

/* Chunks tile the world, so each leaves two of its sides to its neighbours. */
enum outline { OUTLINE_ALL, OUTLINE_CORNERS, OUTLINE_TOP, OUTLINE_TWO_SIDES };

/* How each kind of marker is drawn. */
static const struct pen {
    float fill, line; /* shares of its colour */
    enum outline outline;
    int dash;         /* the dots of its line that are lit and dark by turns; 0 for all lit */
    bool over_matter; /* otherwise it shows only in air */
} pens[] = {
    [MARKER_SOURCE] = {0.15F, 0.45F, OUTLINE_ALL},
    [MARKER_DRAIN] = {0.12F, 0.6F, OUTLINE_ALL, .dash = 1},
    [MARKER_PROBE] = {0, 0.3F, OUTLINE_CORNERS},
    [MARKER_GOAL] = {0.12F, 0.7F, OUTLINE_TOP, .dash = 2},
    [MARKER_CHUNK] = {0.15F, 0.45F, OUTLINE_TWO_SIDES, .over_matter = true},
};

void overlay_draw_ground(const struct drawing *drawing, const struct pane *panes, int count)
{
    struct rectangle all = {0, 0, drawing->canvas->width, drawing->canvas->height};
    drawing_fill(drawing, all, all, pixel_solid(surround_color, MATERIAL_AIR));
    for (int i = 0; i < count; i++) {
        struct rectangle inside = panes[i].inside;
        struct rectangle rim = {inside.left - 1, inside.top - 1, inside.right + 1,
                                inside.bottom + 1};
        bool current = i == 0 && count > 1;
        drawing_fill(drawing, rim, all,
                     pixel_solid(current ? grid_color : rim_color, PIXEL_SHADED));
        drawing_fill(drawing, inside, all, pixel_solid(drawing->air, MATERIAL_AIR));
    }
}

/* Lines are lighter than air and darker than matter. */
void overlay_draw_grid(const struct drawing *drawing, const struct pane *pane)
{
    const float share = 0.3F;
    int pitch = max_int((int)lround(pane->scale[ACROSS]), 1);
    for (int y = pane->inside.top; y < pane->inside.bottom; y++) {
        bool on_line = (pane->origin[UP] - 1 - y) % pitch == 0;
        for (int x = pane->inside.left; x < pane->inside.right; x++) {
            struct pixel *pixel = canvas_at(drawing->canvas, x, y);
            if (on_line || (x - pane->origin[ACROSS]) % pitch == 0)
                pixel_tint(pixel, pixel->material == MATERIAL_AIR ? grid_color : COLOR_BLACK,
                           share);
        }
    }
}

uint32_t overlay_marker_color(const struct view *view, const struct marker *marker)
{
    if (marker->kind == MARKER_CHUNK)
        return stripe_colors[(size_t)marker->value % COUNT_OF(stripe_colors)];
    if (marker->kind == MARKER_DRAIN)
        return drain_color;
    if (marker->kind == MARKER_PROBE || marker->value <= MATERIAL_AIR ||
        marker->value >= MATERIAL_LIMIT)
        return probe_color;
    return color_shade(view->appearances[marker->value].color, 0.4F);
}

/* `dot` is the pixels in one dot of a pattern. */
static bool is_on_line(const struct pen *pen, const struct rectangle *cover, int x, int y, int dot)
{
    int from_side = min_int(x - cover->left, cover->right - 1 - x);
    int from_end = min_int(y - cover->top, cover->bottom - 1 - y);
    if (min_int(from_side, from_end) > 0 ||
        (pen->dash > 0 && (x - cover->left + y - cover->top) / (dot * pen->dash) % 2 == 1))
        return false;
    switch (pen->outline) {
    case OUTLINE_CORNERS:
        return from_side + from_end < 2 * dot;
    case OUTLINE_TOP:
        return y == cover->top;
    case OUTLINE_TWO_SIDES:
        return x == cover->left || y == cover->bottom - 1;
    default:
        return true;
    }
}

static void draw_marker(const struct drawing *drawing, const struct pane *pane,
                        const struct marker *marker)
{
    const int dots_across = 130;
    const struct pen *pen = &pens[marker->kind];
    struct rectangle cover = pane_cover(pane, &marker->region);
    struct rectangle area = rectangle_intersect(cover, pane->inside);
    uint32_t color = overlay_marker_color(drawing->view, marker);
    int dot = max_int(drawing->canvas->width / dots_across, 1);
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            struct pixel *pixel = canvas_at(drawing->canvas, x, y);
            if (pen->over_matter || pixel->material == MATERIAL_AIR)
                pixel_tint(pixel, color,
                           is_on_line(pen, &cover, x, y, dot) ? pen->line : pen->fill);
        }
    }
}

/* A goal stands in for the probe that measures it. */
static bool is_goal(const struct view *view, const struct region *region)
{
    for (size_t i = 0; i < view->marker_count; i++)
        if (view->markers[i].kind == MARKER_GOAL &&
            memcmp(&view->markers[i].region, region, sizeof *region) == 0)
            return true;
    return false;
}

bool overlay_shows(const struct drawing *drawing, const struct marker *marker)
{
    if (region_is_empty(&marker->region))
        return false;
    if (marker->kind == MARKER_CHUNK)
        return look_choice(&drawing->framing->look, LOOK_CHUNKS);
    bool everywhere = region_cells(&marker->region) == extent_cells(&drawing->view->extent);
    return marker->kind != MARKER_PROBE ||
           (!everywhere && !is_goal(drawing->view, &marker->region));
}

void overlay_draw_markers(const struct drawing *drawing, const struct pane *pane)
{
    int behind = pane->axes[BEHIND];
    for (size_t i = 0; i < drawing->view->marker_count; i++) {
        const struct marker *marker = &drawing->view->markers[i];
        bool cut =
            pane->slice >= marker->region.low[behind] && pane->slice < marker->region.high[behind];
        if (cut && overlay_shows(drawing, marker))
            draw_marker(drawing, pane, marker);
    }
}

void overlay_draw_crosshair(const struct drawing *drawing, const struct pane *pane,
                            const struct pane *others, int count)
{
    for (const struct pane *other = others; other < others + count; other++) {
        struct rectangle line = pane->inside;
        if (other->axes[BEHIND] == pane->axes[ACROSS]) {
            line.left = (int)floor(pane_x(pane, other->slice + 0.5));
            line.right = line.left + 1;
        } else if (other->axes[BEHIND] == pane->axes[UP]) {
            line.top = (int)floor(pane_y(pane, other->slice + 0.5));
            line.bottom = line.top + 1;
        } else {
            continue;
        }
        drawing_tint(drawing, line, pane->inside, probe_color, other == others ? 0.45F : 0.2F);
    }
}
