#include "render/tiles.h"

#include "base/arithmetic.h"

#include <math.h>

/* One direction of a pane, along which pixel p starts at sample (p - zero) * rate. */
struct axis_mapping {
    int start, end;             /* the pixels that show */
    int origin, simulation_end; /* the pixels at which the world begins and ends */
    double zero;
    double rate;
    int samples;
    int first_place;
};

static int band_edge(const struct axis_mapping *mapping, int sample)
{
    return (int)floor(mapping->zero + sample / mapping->rate + 0.5);
}

/* A band for each sample that shows. */
static int magnified_bands(const struct axis_mapping *mapping, struct band *bands)
{
    int count = 0;
    int first = max_int((int)((mapping->start - mapping->zero) * mapping->rate) - 1, 0);
    for (int sample = first; sample < mapping->samples; sample++) {
        int start = band_edge(mapping, sample);
        int end = band_edge(mapping, sample + 1);
        if (start >= mapping->simulation_end &&
            count > 0) /* too few of its cells exist to fill a pixel */
            bands[count - 1].end_sample = mapping->samples;
        if (start >= mapping->end)
            break;
        if (end > mapping->start && end > start)
            bands[count++] =
                (struct band){start, end, sample, sample + 1, mapping->first_place + sample};
    }
    return count;
}

/* A band for each pixel. Every sample is in exactly one, so no wall is lost between two. */
static int reduced_bands(const struct axis_mapping *mapping, struct band *bands)
{
    int count = 0;
    for (int pixel = mapping->start; pixel < mapping->end; pixel++) {
        int first = (int)ceil((pixel - mapping->zero) * mapping->rate - 0.5);
        int end = (int)ceil((pixel + 1 - mapping->zero) * mapping->rate - 0.5);
        first = max_int(first, 0);
        end = pixel + 1 == mapping->simulation_end ? mapping->samples
                                                   : min_int(end, mapping->samples);
        if (first < end)
            bands[count++] = (struct band){pixel, pixel + 1, first, end, pixel - mapping->origin};
    }
    return count;
}

/* Cuts the pane into bands along one side, in the order of the world's axis. Upward, pixels count
 * as negative rows, so that they too rise with the axis. */
static int make_bands(const struct view *view, const struct ortho *ortho, int side,
                      struct band *bands)
{
    int axis = ortho->axes[side];
    int origin = side == ACROSS ? ortho->origin[ACROSS] : -ortho->origin[UP];
    int low = view->request.region.low[axis];
    struct axis_mapping mapping = {
        .start = side == ACROSS ? ortho->inside.left : -ortho->inside.bottom,
        .end = side == ACROSS ? ortho->inside.right : -ortho->inside.top,
        .origin = origin,
        .simulation_end = origin + (int)lround(view->extent.size[axis] * ortho->scale[side]),
        .zero = origin + low * ortho->scale[side],
        .rate = 1 / (ortho->scale[side] * view->request.stride),
        .samples = view->size[axis],
        .first_place = low / view->request.stride};
    return mapping.rate <= 1 ? magnified_bands(&mapping, bands) : reduced_bands(&mapping, bands);
}

static void flip_rows(struct band *rows, int count)
{
    for (int row = 0; row < count; row++) {
        int start = rows[row].start;
        rows[row].start = -rows[row].end;
        rows[row].end = -start;
    }
    for (int row = 0; row < count / 2; row++) {
        struct band swapped = rows[row];
        rows[row] = rows[count - 1 - row];
        rows[count - 1 - row] = swapped;
    }
}

static struct tile tile_of_sample(const struct view *view, size_t sample)
{
    uint8_t material = view->material[sample];
    int kind = material == MATERIAL_AIR ? KIND_AIR : (int)view->appearances[material].kind;
    return (struct tile){material, (uint8_t)kind, view->amount[sample], 0, sample};
}

/* Anything fixed wins; otherwise the fullest sample gives the material, and all give the amount. */
static struct tile merge_samples(const struct view *view, size_t base, const size_t steps[3],
                                 const struct band *column, const struct band *row)
{
    struct tile best = {.kind = KIND_AIR, .sample = base};
    float total = 0;
    for (int up = row->first_sample; up < row->end_sample; up++) {
        for (int across = column->first_sample; across < column->end_sample; across++) {
            struct tile tile = tile_of_sample(view, base + (size_t)up * steps[UP] +
                                                        (size_t)across * steps[ACROSS]);
            if (tile.kind == KIND_FIXED)
                return tile;
            if (tile.kind == KIND_AIR)
                continue;
            total += tile.amount;
            if (tile.amount > best.amount)
                best = tile;
        }
    }
    best.amount = total / (float)((row->end_sample - row->first_sample) *
                                  (column->end_sample - column->first_sample));
    return best;
}

static void fill_tiles(struct tiles *tiles, int layer)
{
    const struct view *view = tiles->context->view;
    size_t steps[3];
    for (int side = ACROSS; side <= BEHIND; side++)
        steps[side] = ortho_sample_step(tiles->ortho, view, side);
    size_t base = (size_t)layer * steps[BEHIND];
    for (int row = 0; row < tiles->height; row++) {
        struct tile *line = tiles_at(tiles, 0, row);
        for (int column = 0; column < tiles->width; column++)
            line[column] =
                merge_samples(view, base, steps, &tiles->columns[column], &tiles->rows[row]);
    }
}

bool tiles_allocate(struct tiles *tiles, int width, int height)
{
    struct tile *items =
        context_alloc(tiles->context, (size_t)(width + 2) * (size_t)(height + 2), sizeof *items);
    if (!items)
        return false;
    tiles->width = width;
    tiles->height = height;
    tiles->pitch = width + 2;
    tiles->items = items + tiles->pitch + 1;
    return true;
}

void tiles_fill_border(struct tiles *tiles)
{
    for (int row = 0; row < tiles->height; row++) {
        struct tile *line = tiles_at(tiles, 0, row);
        line[-1] = line[0];
        line[tiles->width] = line[tiles->width - 1];
    }
    for (int column = -1; column <= tiles->width; column++) {
        tiles_at(tiles, column, -1)->kind = KIND_AIR;
        *tiles_at(tiles, column, tiles->height) = *tiles_at(tiles, column, tiles->height - 1);
    }
}

bool tiles_resample(const struct render_context *context, const struct ortho *ortho,
                    struct tiles *tiles)
{
    const struct view *view = context->view;
    const struct rectangle *inside = &ortho->inside;
    *tiles = (struct tiles){.context = context, .ortho = ortho};
    tiles->cells = max_float((float)view->request.stride, (float)(1 / ortho->scale[UP]));
    int behind = ortho->axes[BEHIND];
    const struct region *region = &view->request.region;
    if (ortho->slice < region->low[behind] || ortho->slice >= region->high[behind])
        return true;

    tiles->columns =
        context_alloc(context, (size_t)(inside->right - inside->left), sizeof(struct band));
    tiles->rows =
        context_alloc(context, (size_t)(inside->bottom - inside->top), sizeof(struct band));
    if (!tiles->columns || !tiles->rows)
        return false;
    int width = make_bands(view, ortho, ACROSS, tiles->columns);
    int height = make_bands(view, ortho, UP, tiles->rows);
    if (width == 0 || height == 0)
        return true;
    flip_rows(tiles->rows, height);

    if (!tiles_allocate(tiles, width, height))
        return false;
    fill_tiles(tiles, (ortho->slice - region->low[behind]) / view->request.stride);
    tiles_fill_border(tiles);
    return true;
}

/* Lets a shallow reading spread sideways through liquid, so that what floats on a pool or pours
 * into it casts no streak down to the floor. */
static void spread_depths(struct tile *line, int count, int step, float slope)
{
    const float full = 0.9F; /* down an edge that is less, depth hardly grows */
    for (int i = 1; i < count; i++) {
        struct tile *tile = line + (ptrdiff_t)i * step;
        if (tile->kind == KIND_LIQUID && tile[-step].kind == KIND_LIQUID &&
            tile[-step].amount >= full)
            tile->depth = min_float(tile->depth, tile[-step].depth + slope);
    }
}

static float depth_from_above(const struct tiles *tiles, const struct tile *tile)
{
    const struct tile *above = tile - tiles->pitch;
    return above->depth +
           (above->kind == KIND_AIR ? 0 : min_float(above->amount, 1) * tiles->cells);
}

void tiles_measure_depth(struct tiles *tiles)
{
    const float slope = 0.2F * tiles->cells;
    /* Depth fades in air and does not end at once, or each bubble would light what lies below it.
     */
    const float kept = 1 / (1 + 0.2F * tiles->cells);
    for (int row = 0; row < tiles->height; row++) {
        struct tile *line = tiles_at(tiles, 0, row);
        for (struct tile *tile = line; tile < line + tiles->width; tile++) {
            /* Under a roof, the liquid beside knows best. */
            if (tile_is_open(tile))
                tile->depth = max_float(tile[-tiles->pitch].depth * kept - tiles->cells, 0);
            else if (tile->kind == KIND_LIQUID && tile[-tiles->pitch].kind == KIND_FIXED)
                tile->depth = INFINITY;
            else
                tile->depth = depth_from_above(tiles, tile);
        }
        spread_depths(line, tiles->width, 1, slope);
        spread_depths(line + tiles->width - 1, tiles->width, -1, slope);
        for (struct tile *tile = line; tile < line + tiles->width; tile++)
            if (isinf(tile->depth))
                tile->depth = depth_from_above(tiles, tile);
    }
}

bool tiles_smooth_depth(struct tiles *tiles)
{
    const float reach_cells = 4;
    float4 *sums =
        context_alloc(tiles->context, (size_t)tiles->width * (size_t)tiles->height, sizeof *sums);
    if (!sums)
        return false;
    float4 *sum = sums;
    for (int y = 0; y < tiles->height; y++)
        for (int x = 0; x < tiles->width; x++, sum++)
            if (tiles_at(tiles, x, y)->kind == KIND_LIQUID)
                *sum = (float4){tiles_at(tiles, x, y)->depth, 1};
    int radius = (int)clamp_float(reach_cells / tiles->cells, 1, (float)tiles->height);
    if (!context_blur(tiles->context, sums, tiles->width, tiles->height, radius, 0))
        return false;
    /* At a surface the mean is taken from below only, which makes it this much too deep. */
    float bias = (float)radius * tiles->cells / 3;
    sum = sums;
    for (int y = 0; y < tiles->height; y++)
        for (int x = 0; x < tiles->width; x++, sum++)
            if (tiles_at(tiles, x, y)->kind == KIND_LIQUID)
                tiles_at(tiles, x, y)->depth = max_float((*sum)[0] / (*sum)[1] - bias, 0);
    return true;
}

void tiles_paint_part(const struct tiles *tiles, int column, int row, struct pixel pixel,
                      float width, float height)
{
    const struct band *across = &tiles->columns[column];
    const struct band *up = &tiles->rows[row];
    const struct rectangle *inside = &tiles->ortho->inside;
    int margin = (int)((1 - width) * (float)(across->end - across->start - 1) / 2 + 0.25F);
    int left = max_int(across->start + margin, inside->left);
    int right = min_int(across->end - margin, inside->right);
    int quarters = max_int((int)(height * (float)((up->end - up->start) * PIXEL_FULL) + 0.5F), 1);
    for (int y = up->end - 1; y >= inside->top && quarters > 0; y--, quarters -= PIXEL_FULL) {
        if (y >= inside->bottom)
            continue;
        struct pixel *line = canvas_at(tiles->context->canvas, 0, y);
        for (int x = left; x < right; x++) {
            if (quarters < PIXEL_FULL) {
                pixel.fill = (uint8_t)quarters;
                pixel.above = line[x].above;
            }
            line[x] = pixel;
        }
    }
}
