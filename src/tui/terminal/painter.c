#include "tui/terminal/painter.h"

#include "base/arithmetic.h"
#include "base/memory.h"
#include "tui/terminal/reduce.h"
#include "tui/terminal/screen.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What a cell costs is known only once it is drawn, so cells go in batches, each small enough to
 * fit what is left of the budget if its cells are dear. */
enum { DEAR_CELL_BYTES = 24, SMALLEST_BATCH = 8 };

/* The square around the pointer reaches r rows each way and so has some 8 r² cells. At a dozen
 * bytes each, this keeps it to half of the budget. */
enum { BYTES_PER_SQUARED_REACH = 200, REACH_LIMIT = 8 };

struct painter {
    struct screen *screen;
    const struct buffer *output;
    struct xterm_map colors;
    struct glyph_style style;
    int columns, rows;
    struct glyph *wanted;
    struct glyph *row;  /* scratch */
    struct frame frame; /* the newest, without its glyphs */
    bool behind;
    int resume; /* the cell at which the last sweep ran out of bytes */
};

/* One painting, or a part of it. */
struct pass {
    struct painter *painter;
    const struct glyph *shown;
    size_t end; /* the size of the output at which it stops */
    size_t batch_left;
    bool thrifty;
};

struct painter *painter_create(struct buffer *output, struct error *error)
{
    struct painter *painter = memory_new(1, sizeof *painter, error);
    if (!painter)
        return NULL;
    painter->output = output;
    painter->screen = screen_open(output, error);
    if (painter->screen)
        return painter;
    free(painter);
    return NULL;
}

void painter_destroy(struct painter *painter)
{
    if (!painter)
        return;
    screen_close(painter->screen);
    free(painter->wanted);
    free(painter);
}

bool painter_reset(struct painter *painter, int columns, int rows, struct glyph_style *style,
                   struct error *error)
{
    if (style->depth > screen_deepest(painter->screen))
        style->depth = screen_deepest(painter->screen);
    size_t count = (size_t)columns * (size_t)rows;
    free(painter->wanted);
    painter->wanted = memory_new(count + (size_t)columns, sizeof *painter->wanted, error);
    painter->behind = false;
    if (!painter->wanted || !screen_reset(painter->screen, columns, rows, style->depth, error))
        return false;
    memcpy(painter->wanted, screen_glyphs(painter->screen), count * sizeof *painter->wanted);
    xterm_map_reset(&painter->colors, style->depth);
    painter->row = painter->wanted + count;
    painter->style = *style;
    painter->columns = columns;
    painter->rows = rows;
    painter->resume = 0;
    return true;
}

bool painter_take(struct painter *painter, const struct frame *frame)
{
    int count = min_int(frame->columns, painter->columns);
    size_t size = (size_t)count * sizeof *painter->row;
    bool changed = false;
    for (int row = 0; row < min_int(frame->rows, painter->rows); row++) {
        struct glyph *wanted = &painter->wanted[row * painter->columns];
        reduce_row(&painter->colors, painter->style.unicode, &frame->glyphs[row * frame->columns],
                   count, painter->row);
        changed = changed || memcmp(wanted, painter->row, size) != 0;
        memcpy(wanted, painter->row, size);
    }
    painter->frame = *frame;
    painter->frame.glyphs = NULL;
    painter->behind |= changed;
    return changed;
}

bool painter_is_behind(const struct painter *painter)
{
    return painter->behind;
}

/* Returns the first cell from `index` up to `end` that had to be left, or `end`. */
static int paint_span(struct pass *pass, int index, int end)
{
    struct painter *painter = pass->painter;
    for (; index < end; index++) {
        if (glyph_equal(painter->wanted[index], pass->shown[index]))
            continue;
        if (pass->batch_left == 0) {
            screen_flush(painter->screen);
            if (painter->output->size >= pass->end)
                break;
            pass->batch_left =
                (pass->end - painter->output->size) / DEAR_CELL_BYTES + SMALLEST_BATCH;
        }
        screen_put(painter->screen, index, painter->wanted[index], pass->thrifty);
        pass->batch_left--;
    }
    return index;
}

static bool is_letter(struct glyph glyph)
{
    return glyph.code > ' ' && glyph.code <= '~';
}

/* In a picture made of blocks, any letter belongs to a panel that lies over it. */
static void paint_panels(struct pass *pass)
{
    const struct painter *painter = pass->painter;
    const struct frame *frame = &painter->frame;
    int picture = clamp_int(frame->picture_top, 0, painter->rows) * painter->columns;
    int picture_end =
        clamp_int(frame->picture_top + frame->picture_rows, 0, painter->rows) * painter->columns;
    paint_span(pass, 0, picture);
    if (painter->style.unicode && painter->style.depth >= COLOR_DEPTH_256)
        for (int index = picture; index < picture_end; index++)
            if (is_letter(painter->wanted[index]) || is_letter(pass->shown[index]))
                paint_span(pass, index, index + 1);
    paint_span(pass, picture_end, painter->rows * painter->columns);
}

static void paint_near_pointer(struct pass *pass, size_t budget)
{
    const struct painter *painter = pass->painter;
    const struct frame *frame = &painter->frame;
    int reach = (int)fmin(sqrt((double)budget / BYTES_PER_SQUARED_REACH), REACH_LIMIT);
    int left = clamp_int(frame->pointer_column - 2 * reach, 0, painter->columns);
    int right = clamp_int(frame->pointer_column + 2 * reach + 1, 0, painter->columns);
    int bottom = min_int(frame->pointer_row + reach + 1, painter->rows);
    for (int row = max_int(frame->pointer_row - reach, 0); row < bottom; row++)
        paint_span(pass, row * painter->columns + left, row * painter->columns + right);
}

/* Goes once round the screen from where the last sweep stopped. Returns whether it got round. */
static bool sweep(struct pass *pass)
{
    struct painter *painter = pass->painter;
    int start = painter->resume;
    int count = painter->rows * painter->columns;
    painter->resume = paint_span(pass, start, count);
    if (painter->resume < count)
        return false;
    painter->resume = paint_span(pass, 0, start);
    if (painter->resume < start)
        return false;
    painter->resume = 0;
    return true;
}

void painter_paint(struct painter *painter, size_t budget, bool thrifty)
{
    size_t start = painter->output->size;
    size_t kept_for_sweep = (budget + 3) / 4;
    struct pass pass = {.painter = painter,
                        .shown = screen_glyphs(painter->screen),
                        .end = start + budget - kept_for_sweep,
                        .thrifty = thrifty};
    paint_panels(&pass);
    paint_near_pointer(&pass, budget);
    screen_flush(painter->screen);

    size_t spent = painter->output->size - start;
    pass.end = start + (spent + kept_for_sweep > budget ? spent + kept_for_sweep : budget);
    pass.batch_left = 0;
    painter->behind = !sweep(&pass);
    screen_flush(painter->screen);
}
