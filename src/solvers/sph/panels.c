#include "solvers/sph/panels.h"

#include "base/arithmetic.h"
#include "base/memory.h"
#include "solvers/sph/settings.h"

/* Faces of two parts that are nearer than this, in cells, are one. */
#define COINCIDENT 0.02F

/* The most by which areas are scaled to give the body's volume. */
#define MAX_RESCALING 1.2F

/* One face of the box around a part, with a lattice on it that is at most a cell wide. */
struct face {
    const struct sph_part *part;
    int axes[3];   /* the normal, and the two along the face */
    float side;    /* 1 or -1 */
    int counts[2]; /* of panels along those two */
    int dimensions;
};

static float outer_half(const struct face *face, int axis)
{
    return axis < face->dimensions
               ? vec3_component(face->part->half_size, axis) + face->part->radius
               : 0;
}

/* The point of the part's surface that is nearest to a node of the lattice. */
static struct vec3 node(const struct face *face, int u, int v)
{
    const struct sph_part *part = face->part;
    float shares[3] = {face->side, (float)(2 * u - face->counts[0]) / (float)face->counts[0],
                       (float)(2 * v - face->counts[1]) / (float)face->counts[1]};
    struct vec3 core = part->centre;
    struct vec3 out = vec3_zero();
    for (int i = 0; i < AXIS_COUNT; i++) {
        int axis = face->axes[i];
        float half = vec3_component(part->half_size, axis);
        float along = shares[i] * outer_half(face, axis);
        float inside = clamp_float(along, -half, half);
        core = vec3_add_scaled(core, part->axes[axis], inside);
        out = vec3_add_scaled(out, part->axes[axis], along - inside);
    }
    return part->radius > 0 ? vec3_add_scaled(core, out, part->radius / vec3_length(out)) : core;
}

/* A 2D world is one cell thick. */
static struct sph_panel panel_at(const struct face *face, int u, int v)
{
    struct vec3 first = node(face, u, v);
    struct vec3 last = node(face, u + 1, v + 1);
    struct vec3 across = face->dimensions == 3
                             ? vec3_subtract(node(face, u, v + 1), node(face, u + 1, v))
                             : vec3_of(0, 0, 2);
    struct vec3 area = vec3_scale(vec3_cross(vec3_subtract(last, first), across), 0.5F);
    float outward = face->side * vec3_dot(area, face->part->axes[face->axes[0]], 3);
    return (struct sph_panel){.arm = vec3_scale(vec3_add(first, last), 0.5F),
                              .area = vec3_scale(area, outward < 0 ? -1 : 1)};
}

/* By another part. Of faces that coincide, that of the last part counts. */
static bool is_covered(const struct sph_rigid *rigid, const struct face *face,
                       const struct sph_panel *panel)
{
    const struct sph_body *body = &rigid->bodies[panel->body];
    for (int index = body->first_part; index < body->end_part; index++) {
        const struct sph_part *other = &rigid->parts[index];
        if (other == face->part)
            continue;
        struct sph_nearest nearest = sph_part_nearest(other, panel->arm, face->dimensions);
        bool yields = other > face->part || vec3_dot(nearest.normal, panel->area, 3) < 0;
        if (nearest.distance < (yields ? COINCIDENT : -COINCIDENT))
            return true;
    }
    return false;
}

static bool add_face(struct sph_rigid *rigid, int index, struct face *face, struct error *error)
{
    for (int i = 0; i < 2; i++)
        face->counts[i] = max_int((int)ceilf(2 * outer_half(face, face->axes[1 + i])), 1);
    size_t most = (size_t)rigid->panel_count + (size_t)face->counts[0] * (size_t)face->counts[1];
    if (!memory_grow(&rigid->panels, &rigid->panel_capacity, most, sizeof *rigid->panels, error))
        return false;
    for (int v = 0; v < face->counts[1]; v++) {
        for (int u = 0; u < face->counts[0]; u++) {
            struct sph_panel panel = panel_at(face, u, v);
            panel.body = index;
            if (!is_covered(rigid, face, &panel))
                rigid->panels[rigid->panel_count++] = panel;
        }
    }
    return true;
}

/* Where parts meet, whole panels are kept or dropped, which leaves small gaps and overlaps. */
static void close_surface(struct sph_panel *panels, int count, float volume, int dimensions)
{
    struct vec3 gap = vec3_zero();
    float area = 0;
    float enclosed = 0;
    for (int i = 0; i < count; i++) {
        gap = vec3_add(gap, panels[i].area);
        area += vec3_length(panels[i].area);
    }
    for (int i = 0; i < count; i++) {
        panels[i].area = vec3_add_scaled(panels[i].area, gap, -vec3_length(panels[i].area) / area);
        enclosed += vec3_dot(panels[i].arm, panels[i].area, 3) / (float)dimensions;
    }
    float scale =
        max_float(volume / max_float(enclosed, volume / MAX_RESCALING), 1 / MAX_RESCALING);
    for (int i = 0; i < count; i++)
        panels[i].area = vec3_scale(panels[i].area, scale);
}

bool sph_panels_add(struct sph_rigid *rigid, int index, float volume, int dimensions,
                    struct error *error)
{
    struct sph_body *body = &rigid->bodies[index];
    body->first_panel = rigid->panel_count;
    for (int part = body->first_part; part < body->end_part; part++) {
        for (int side = 0; side < 2 * dimensions; side++) {
            int axis = side / 2;
            struct face face = {
                .part = &rigid->parts[part],
                .axes = {axis, axis == AXIS_X ? AXIS_Y : AXIS_X, axis == AXIS_Z ? AXIS_Y : AXIS_Z},
                .side = side % 2 ? 1 : -1,
                .dimensions = dimensions,
            };
            if (!add_face(rigid, index, &face, error))
                return false;
        }
    }
    body->end_panel = rigid->panel_count;
    close_surface(rigid->panels + body->first_panel, body->end_panel - body->first_panel, volume,
                  dimensions);
    return true;
}
