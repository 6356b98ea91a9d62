#include "model/shape.h"

#include "base/arithmetic.h"

#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

/* The cells of one row from `first` to `last`, both included; none if `first` is greater. */
struct run {
    int first, last;
};

static const struct run no_run = {INT_MAX, INT_MIN};

/* Widens a run by the row's share of a ball's or a line's tip, set down at `centre`. */
static void stamp(const struct shape *shape, const int centre[3], int y, int z, struct run *run)
{
    double up = abs(y - centre[AXIS_Y]);
    double back = abs(z - centre[AXIS_Z]);
    double spare = shape->radius * shape->radius - up * up - back * back;
    if (shape->square ? fmax(up, back) > shape->radius : spare < 0)
        return;
    int half = (int)(shape->square ? shape->radius : sqrt(spare));
    run->first = min_int(run->first, centre[AXIS_X] - half);
    run->last = max_int(run->last, centre[AXIS_X] + half);
}

/* The path of a line's centre, through cells joined by faces. It crosses into the next cell along
 * an axis at the moment the exact line does: move k of n along that axis at (2k - 1) / 2n of the
 * way, and on a tie x before y before z. */
struct line_path {
    int start[3];
    int direction[3];
    int64_t moves[3];
};

static struct line_path path_of(const struct shape *shape)
{
    struct line_path path;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        path.start[axis] = shape->from[axis];
        path.direction[axis] = shape->to[axis] < shape->from[axis] ? -1 : 1;
        path.moves[axis] = abs(shape->to[axis] - shape->from[axis]);
    }
    return path;
}

/* The moves along `other` that come before move `move` along `axis`. */
static int64_t moves_before(const struct line_path *path, int other, int axis, int64_t move)
{
    if (move <= 0 || path->moves[other] == 0)
        return 0;
    if (move > path->moves[axis])
        return path->moves[other];
    int64_t moment = (2 * move - 1) * path->moves[other] - (other > axis);
    return (moment + path->moves[axis]) / (2 * path->moves[axis]);
}

static int64_t max_int64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static int64_t min_int64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

/* The moves along `axis` after which the path is within `reach` of `coordinate`. */
static struct run moves_near(const struct line_path *path, int axis, int coordinate, int reach)
{
    int move = (coordinate - path->start[axis]) * path->direction[axis];
    return (struct run){max_int(move - reach, 0), min_int(move + reach, (int)path->moves[axis])};
}

/* Stamps the tip at both ends of the path's straight stretch after so many moves along y and z. */
static void stamp_stretch(const struct shape *shape, const struct line_path *path, int up, int back,
                          int y, int z, struct run *run)
{
    int64_t along[2] = {
        max_int64(moves_before(path, AXIS_X, AXIS_Y, up), moves_before(path, AXIS_X, AXIS_Z, back)),
        min_int64(moves_before(path, AXIS_X, AXIS_Y, up + 1),
                  moves_before(path, AXIS_X, AXIS_Z, back + 1)),
    };
    for (int end = 0; end < 2; end++) {
        int centre[3] = {path->start[AXIS_X] + path->direction[AXIS_X] * (int)along[end],
                         path->start[AXIS_Y] + path->direction[AXIS_Y] * up,
                         path->start[AXIS_Z] + path->direction[AXIS_Z] * back};
        stamp(shape, centre, y, z, run);
    }
}

/* Whether a run already spans the clip, so that no further stamp can show. */
static bool is_whole_row(struct run run, const struct region *clip)
{
    return run.first <= clip->low[AXIS_X] && run.last >= clip->high[AXIS_X] - 1;
}

static struct run line_run(const struct shape *shape, const struct region *clip, int y, int z)
{
    struct line_path path = path_of(shape);
    struct run run = no_run;
    struct run ups = moves_near(&path, AXIS_Y, y, (int)shape->radius);
    struct run backs = moves_near(&path, AXIS_Z, z, (int)shape->radius);
    for (int up = ups.first; up <= ups.last && !is_whole_row(run, clip); up++) {
        int64_t first = max_int64(backs.first, moves_before(&path, AXIS_Z, AXIS_Y, up));
        int64_t last = min_int64(backs.last, moves_before(&path, AXIS_Z, AXIS_Y, up + 1));
        for (int64_t back = first; back <= last; back++)
            stamp_stretch(shape, &path, up, (int)back, y, z, &run);
    }
    return run;
}

static struct run row_run(const struct shape *shape, const struct region *clip, int y, int z)
{
    struct run run = no_run;
    if (shape->kind == SHAPE_BOX)
        run = (struct run){shape->from[AXIS_X], shape->to[AXIS_X] - 1};
    else if (shape->kind == SHAPE_BALL)
        stamp(shape, shape->from, y, z, &run);
    else
        run = line_run(shape, clip, y, z);
    return run;
}

struct region shape_bounds(const struct shape *shape)
{
    struct region bounds;
    const int *to = shape->kind == SHAPE_BALL ? shape->from : shape->to;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        bounds.low[axis] = shape->from[axis];
        bounds.high[axis] = to[axis];
        if (shape->kind != SHAPE_BOX) {
            bounds.low[axis] = min_int(shape->from[axis], to[axis]) - (int)shape->radius;
            bounds.high[axis] = max_int(shape->from[axis], to[axis]) + (int)shape->radius + 1;
        }
    }
    return bounds;
}

void shape_trace(const struct shape *shape, const struct region *clip, span_sink *sink,
                 void *context)
{
    struct region rows = region_intersect(shape_bounds(shape), *clip);
    if (region_is_empty(&rows))
        return;
    for (int z = rows.low[AXIS_Z]; z < rows.high[AXIS_Z]; z++) {
        for (int y = rows.low[AXIS_Y]; y < rows.high[AXIS_Y]; y++) {
            struct run run = row_run(shape, &rows, y, z);
            int first = max_int(run.first, rows.low[AXIS_X]);
            int last = min_int(run.last, rows.high[AXIS_X] - 1);
            if (first <= last)
                sink(context, (struct span){first, y, z, last - first + 1});
        }
    }
}
