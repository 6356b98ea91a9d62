/* The sweeps run as a pipeline that climbs the box plane by plane, each a plane or two behind the
 * one before it, so what passes between them stays in the cache. Each cell's outflow is computed
 * once and scattered. The few rows and planes around the box that it depends on are computed
 * again here, so boxes need nothing from each other. */
#include "solvers/water3d/pipeline.h"

#include "solvers/water3d/vector_lanes.h"

#include "water3d_rule.h"

#include <assert.h>

/* Inlined into one function, the loops spill many of their values to the stack. For the same
 * reason they work on local copies, which no store can be thought to change. */
#define NOT_INLINED static __attribute__((noinline))

enum { PREFETCH_ROWS = 4 };

struct kicked {
    lanes mass;
    lanes velocity[3];
    lane_bits closed;
};

struct pipeline {
    struct layout layout;
    struct constants constants;
    struct fields now, next;
    const uint8_t *walls;
    struct region box;
    int pitch, plane_size;     /* of scratch planes of floats */
    float *roots, *potentials; /* rings of three such planes */
    struct fluid *sums;    /* a plane: all but what is still to come from the front or from above */
    struct fluid *rising;  /* a plane: what the last plane sent up */
    struct fluid *onward;  /* a row: what the last row sent to the front */
    struct kicked *kicked; /* a row */
};

/* Where a plane lies in a ring. */
static int ring_slot(const struct pipeline *line, int y)
{
    return (y + GRID_MARGIN) % 3 * line->plane_size;
}

/* The index in a ring of the first cell of a row. */
static int ring_row(const struct pipeline *line, int y, int z)
{
    return ring_slot(line, y) + (z - line->box.low[2] + GRID_MARGIN) * line->pitch + CHUNK_WIDTH;
}

static struct layout ring_layout(const struct pipeline *line, int y)
{
    int here = ring_slot(line, y);
    return (struct layout){.offsets = {-1, 1, ring_slot(line, y - 1) - here,
                                       ring_slot(line, y + 1) - here, -line->pitch, line->pitch}};
}

static void root_plane(const struct pipeline *line, int y, int halo)
{
    const int *low = line->box.low, *high = line->box.high;
    int width = high[0] - low[0];
    for (int z = low[2] - halo; z < high[2] + halo; z++) {
        const float *mass = line->now.mass + layout_index(&line->layout, low[0], y, z);
        float *roots = line->roots + ring_row(line, y, z);
        roots[-1] = roots[width] = 0;
        for (int x = 0; x < width; x += LANE_COUNT) {
            lanes_store(roots + x, rule_cube_root(lanes_load(mass + x)));
            __builtin_prefetch(mass + x + PREFETCH_ROWS * line->layout.offsets[FACE_FRONT]);
        }
    }
}

static void smooth_plane(const struct pipeline *line, int y)
{
    const struct layout layout = line->layout, ring = ring_layout(line, y);
    int left = line->box.low[0], width = line->box.high[0] - left;
    for (int z = line->box.low[2] - 2; z < line->box.high[2] + 2; z++) {
        const uint8_t *walls = line->walls;
        const float *roots = line->roots + ring_row(line, y, z);
        float *potentials = line->potentials + ring_row(line, y, z);
        potentials[-1] = potentials[width] = 0;
        for (int x = 0; x < width; x += LANE_COUNT) {
            lane_bits closed = rule_closed_faces(&layout, walls, left + x, y, z);
            struct neighbours around = neighbours_load(roots + x, ring.offsets, closed);
            lanes_store(potentials + x, rule_smooth(lanes_load(roots + x), &around));
        }
    }
}

VECTOR_INLINE struct fields fields_from(const struct fields *fields, int index)
{
    float *const *momentum = fields->momentum;
    return (struct fields){fields->mass + index,
                           {momentum[0] + index, momentum[1] + index, momentum[2] + index}};
}

/* Into the second-level cache, a plane ahead of their use. */
VECTOR_INLINE void prefetch(const struct fields *fields, int index)
{
    __builtin_prefetch(fields->mass + index, 0, 2);
    UNROLLED
    for (int axis = 0; axis < 3; axis++)
        __builtin_prefetch(fields->momentum[axis] + index, 0, 2);
}

NOT_INLINED void kick_row(const struct pipeline *line, const struct layout *rings, int y, int z)
{
    const struct layout layout = line->layout, ring = *rings;
    const struct constants constants = line->constants;
    int left = line->box.low[0], width = line->box.high[0] - left;
    const struct fields now = fields_from(&line->now, layout_index(&layout, left, y, z));
    const struct fields next = fields_from(&line->next, layout_index(&layout, left, y, z));
    const float *roots = line->roots + ring_row(line, y, z);
    const float *potentials = line->potentials + ring_row(line, y, z);
    const uint8_t *walls = line->walls;
    struct kicked *cells = line->kicked;
    for (int x = 0; x < width; x += LANE_COUNT, cells++) {
        cells->mass = lanes_load(now.mass + x);
        if (!lanes_any(lanes_to_bits(cells->mass)))
            continue;
        lane_bits closed = rule_closed_faces(&layout, walls, left + x, y, z);
        struct neighbours pull = neighbours_load(potentials + x, ring.offsets, closed);
        struct neighbours masses = neighbours_load(now.mass + x, layout.offsets, closed);
        rule_kick(&constants, fluid_load(&now, x), lanes_load(roots + x), &pull, &masses,
                  cells->velocity);
        cells->closed = closed;
        prefetch(&now, x + layout.offsets[FACE_ABOVE]);
        prefetch(&next, x);
    }
}

VECTOR_INLINE struct outflow outflow_of(const struct constants *constants,
                                        const struct kicked *cells)
{
    if (!lanes_any(lanes_to_bits(cells->mass)))
        return (struct outflow){0};
    return rule_outflow(constants, cells->mass, cells->velocity, cells->closed);
}

/* What the cells of `second` receive, if both vectors send these transfers to the right. */
VECTOR_INLINE struct fluid moved_right(struct fluid first, struct fluid second)
{
    second.mass = lanes_window(first.mass, second.mass, LANE_COUNT - 1);
    UNROLLED
    for (int axis = 0; axis < 3; axis++)
        second.momentum[axis] =
            lanes_window(first.momentum[axis], second.momentum[axis], LANE_COUNT - 1);
    return second;
}

/* What the cells of `first` receive, if both vectors send these transfers to the left. */
VECTOR_INLINE struct fluid moved_left(struct fluid first, struct fluid second)
{
    first.mass = lanes_window(first.mass, second.mass, 1);
    UNROLLED
    for (int axis = 0; axis < 3; axis++)
        first.momentum[axis] = lanes_window(first.momentum[axis], second.momentum[axis], 1);
    return first;
}

/* Scatters one row's outflow, which finishes the row below it. In the halo the sums are incomplete
 * and start from whatever the scratch held, but they are never stored. */
NOT_INLINED void scatter_row(const struct pipeline *line, int y, int z)
{
    const int *low = line->box.low, *high = line->box.high;
    const struct fluid nothing = {0};
    int vectors = (high[0] - low[0]) / LANE_COUNT, start = (z - low[2] + 2) * (vectors + 1) + 1;
    struct fluid *sum = line->sums + start, *behind = sum - (vectors + 1);
    struct fluid *rising = line->rising + start, *onward = line->onward;
    struct fluid last_sum = nothing, last_left = nothing, last_right = nothing;
    bool finishes = y > low[1] && z >= low[2] && z < high[2];
    const struct fields below =
        fields_from(&line->next, layout_index(&line->layout, low[0], y - 1, z));
    const struct constants constants = line->constants;
    const struct kicked *cells = line->kicked;

    for (int i = 0; i < vectors; i++) {
        struct outflow out = outflow_of(&constants, &cells[i]);
        if (finishes)
            fluid_store(&below, i * LANE_COUNT, fluid_add(sum[i], rule_transfer(&out, FACE_BELOW)));
        behind[i] = fluid_add(behind[i], rule_transfer(&out, FACE_BEHIND));

        struct fluid left = rule_transfer(&out, FACE_LEFT), right = rule_transfer(&out, FACE_RIGHT);
        sum[i - 1] = fluid_add(last_sum, moved_left(last_left, left));
        last_sum = fluid_add(fluid_add(out.kept, rising[i]), onward[i]);
        last_sum = fluid_add(last_sum, moved_right(last_right, right));
        last_left = left;
        last_right = right;
        rising[i] = rule_transfer(&out, FACE_ABOVE);
        onward[i] = rule_transfer(&out, FACE_FRONT);
    }
    sum[vectors - 1] = fluid_add(last_sum, moved_left(last_left, nothing));
}

static struct pipeline pipeline_of(const struct grid *grid, const struct region *box,
                                   float *scratch)
{
    int width = box->high[0] - box->low[0];
    size_t plane = box_plane_size(width, box->high[2] - box->low[2]);
    struct fluid *fluid = (void *)(scratch + 6 * plane);
    return (struct pipeline){
        .layout = grid->layout,
        .constants = grid->constants,
        .now = grid->now,
        .next = grid->next,
        .walls = grid->walls,
        .box = *box,
        .pitch = width + CHUNK_WIDTH,
        .plane_size = (int)plane,
        .roots = scratch,
        .potentials = grid->constants.smooth ? scratch + 3 * plane : scratch,
        .sums = fluid,
        .rising = fluid + plane / LANE_COUNT,
        .onward = fluid + 2 * plane / LANE_COUNT,
        .kicked = (void *)(fluid + (2 * plane + (size_t)width) / LANE_COUNT),
    };
}

void VECTOR_NAME(water3d_step_box)(const struct grid *grid, const struct region *box,
                                   float *scratch)
{
    assert(box->low[0] % CHUNK_WIDTH == 0 && box->high[0] % CHUNK_WIDTH == 0);
    const struct pipeline line = pipeline_of(grid, box, scratch);
    int lead = line.constants.smooth ? 2 : 1; /* planes by which the roots run ahead */
    int first = box->low[1] - 1;
    for (int y = first - 2 * lead; y <= box->high[1]; y++) {
        root_plane(&line, y + lead, lead + 1);
        if (line.constants.smooth && y + 1 >= first - 1)
            smooth_plane(&line, y + 1);
        if (y < first)
            continue;
        struct layout ring = ring_layout(&line, y);
        for (int z = box->low[2] - 1; z <= box->high[2]; z++) {
            kick_row(&line, &ring, y, z);
            scatter_row(&line, y, z);
        }
    }
}
