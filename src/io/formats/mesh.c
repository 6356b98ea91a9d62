/* Marching cubes (Lorensen and Cline, 1987) without its table of cases. The corners of a cube are
 * the centres of eight samples. On each of its faces a segment cuts off every run of inside
 * corners, and the segments join into loops, which are filled with triangles. Two cubes cut the
 * face that they share alike and in opposite directions, so the mesh is closed and consistently
 * wound. */
#include "io/formats/mesh.h"

#include "base/arithmetic.h"
#include "base/debug.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Bit `axis` of a corner's number is its offset along that axis. An edge's number is that of its
 * lower corner, times three, plus its axis; half of the numbers are unused. */
enum { CORNERS = 8, EDGE_NUMBERS = 3 * CORNERS, LOOP_LIMIT = 12, NO_EDGE = -1 };

/* A longer loop may cross one face twice, and a fan from its corner could then lie in that face. */
enum { FAN_LIMIT = 5 };

#define HALF_FULL 0.5F
#define CORNER_MARGIN 0.01F /* keeps vertices apart, so that no triangle is degenerate */

/* Anticlockwise as seen from outside the cube. */
static const int faces[6][4] = {
    {0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6},
};

struct mesher {
    struct mesh *mesh;
    const struct view *view;
    struct error *error;
    int cube[3]; /* the sample at corner 0; from -1, since air surrounds the view */
    float fill[CORNERS];

    /* For the edges that start in two layers of samples: the vertex on each, plus one, or 0. */
    uint32_t *edge_vertices;
    size_t layer_size;
};

static void corner_sample(const struct mesher *mesher, int corner, int sample[3])
{
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        sample[axis] = mesher->cube[axis] + (corner >> axis & 1);
}

static float liquid_at(const struct view *view, const int sample[3])
{
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (sample[axis] < 0 || sample[axis] >= view->size[axis])
            return 0;
    size_t index = view_index(view, sample[AXIS_X], sample[AXIS_Y], sample[AXIS_Z]);
    bool liquid = view->appearances[view->material[index]].kind == KIND_LIQUID;
    return liquid ? min_float(view->amount[index], 1) : 0;
}

static bool is_inside(const struct mesher *mesher, int corner)
{
    return mesher->fill[corner] >= HALF_FULL;
}

static uint32_t *edge_layer(const struct mesher *mesher, int z)
{
    return mesher->edge_vertices + (size_t)((z + 1) % 2) * mesher->layer_size;
}

static bool add_vertex(struct mesher *mesher, struct vertex vertex)
{
    struct mesh *mesh = mesher->mesh;
    if (!memory_grow(&mesh->vertices, &mesh->vertex_capacity, mesh->vertex_count + 1, sizeof vertex,
                     mesher->error))
        return false;
    mesh->vertices[mesh->vertex_count++] = vertex;
    return true;
}

/* Amounts are volumes, so the surface lies where the liquid of both samples ends if it is all
 * pushed to the inside. That is exact for a flat surface, which interpolation is not. */
static struct vertex vertex_on_edge(const struct mesher *mesher, int low, int axis)
{
    int high = low | 1 << axis;
    int inside = is_inside(mesher, low) ? low : high;
    int sample[3];
    corner_sample(mesher, inside, sample);
    const struct view *view = mesher->view;
    size_t index = view_index(view, sample[AXIS_X], sample[AXIS_Y], sample[AXIS_Z]);
    struct vertex vertex = {.color = view->appearances[view->material[index]].color};
    for (int i = 0; i < AXIS_COUNT; i++)
        vertex.position[i] = (float)sample[i] + 0.5F;
    float reach = clamp_float(mesher->fill[low] + mesher->fill[high] - HALF_FULL, CORNER_MARGIN,
                              1 - CORNER_MARGIN);
    vertex.position[axis] += inside == low ? reach : -reach;
    return vertex;
}

static bool find_vertex(struct mesher *mesher, int edge, uint32_t *vertex)
{
    int sample[3];
    corner_sample(mesher, edge / 3, sample);
    size_t row = (size_t)(sample[AXIS_Y] + 1) * (size_t)(mesher->view->size[AXIS_X] + 2);
    size_t place = 3 * (row + (size_t)(sample[AXIS_X] + 1)) + (size_t)(edge % 3);
    uint32_t *known = &edge_layer(mesher, sample[AXIS_Z])[place];
    if (!*known) {
        if (!add_vertex(mesher, vertex_on_edge(mesher, edge / 3, edge % 3)))
            return false;
        *known = (uint32_t)mesher->mesh->vertex_count;
    }
    *vertex = *known - 1;
    return true;
}

static bool add_centre(struct mesher *mesher, const uint32_t *loop, int length)
{
    const struct vertex *vertices = mesher->mesh->vertices;
    struct vertex centre = {.color = vertices[loop[0]].color};
    for (int i = 0; i < length; i++)
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            centre.position[axis] += vertices[loop[i]].position[axis] / (float)length;
    return add_vertex(mesher, centre);
}

static bool fill_loop(struct mesher *mesher, const uint32_t *loop, int length)
{
    struct mesh *mesh = mesher->mesh;
    uint32_t hub = length > FAN_LIMIT ? (uint32_t)mesh->vertex_count : loop[0];
    if ((length > FAN_LIMIT && !add_centre(mesher, loop, length)) ||
        !memory_grow(&mesh->triangles, &mesh->triangle_capacity, mesh->triangle_count + LOOP_LIMIT,
                     sizeof *mesh->triangles, mesher->error))
        return false;
    for (int i = 0; i < length; i++) {
        uint32_t triangle[3] = {hub, loop[i], loop[(i + 1) % length]};
        if (triangle[1] != hub && triangle[2] != hub)
            memcpy(mesh->triangles[mesh->triangle_count++], triangle, sizeof triangle);
    }
    return true;
}

static int edge_between(int corner, int other)
{
    return 3 * (corner & other) + ((corner ^ other) >> 1);
}

/* Links the edge at which a walk round the face enters the liquid to the one at which it leaves. */
static void cut_face(const struct mesher *mesher, const int face[4], int next[EDGE_NUMBERS])
{
    for (int outside = 0; outside < 4; outside++) {
        int inside = (outside + 1) % 4;
        if (is_inside(mesher, face[outside]) || !is_inside(mesher, face[inside]))
            continue;
        int entry = edge_between(face[outside], face[inside]);
        while (is_inside(mesher, face[(inside + 1) % 4]))
            inside = (inside + 1) % 4;
        next[entry] = edge_between(face[inside], face[(inside + 1) % 4]);
    }
}

static bool cut_cube(struct mesher *mesher)
{
    int next[EDGE_NUMBERS];
    for (int edge = 0; edge < EDGE_NUMBERS; edge++)
        next[edge] = NO_EDGE;
    for (size_t face = 0; face < COUNT_OF(faces); face++)
        cut_face(mesher, faces[face], next);

    for (int first = 0; first < EDGE_NUMBERS; first++) {
        uint32_t loop[LOOP_LIMIT];
        int length = 0;
        for (int edge = first; next[edge] != NO_EDGE;) {
            DEBUG_ASSERT(length < LOOP_LIMIT);
            if (!find_vertex(mesher, edge, &loop[length++]))
                return false;
            int following = next[edge];
            next[edge] = NO_EDGE;
            edge = following;
        }
        if (length > 0 && !fill_loop(mesher, loop, length))
            return false;
    }
    return true;
}

static bool visit_cube(struct mesher *mesher)
{
    int inside_corners = 0;
    for (int corner = 0; corner < CORNERS; corner++) {
        int sample[3];
        corner_sample(mesher, corner, sample);
        mesher->fill[corner] = liquid_at(mesher->view, sample);
        inside_corners += is_inside(mesher, corner);
    }
    return inside_corners == 0 || inside_corners == CORNERS || cut_cube(mesher);
}

static bool visit_layer(struct mesher *mesher, int z)
{
    int *cube = mesher->cube;
    const int *size = mesher->view->size;
    memset(edge_layer(mesher, z + 1), 0, mesher->layer_size * sizeof *mesher->edge_vertices);
    cube[AXIS_Z] = z;
    for (cube[AXIS_Y] = -1; cube[AXIS_Y] < size[AXIS_Y]; cube[AXIS_Y]++)
        for (cube[AXIS_X] = -1; cube[AXIS_X] < size[AXIS_X]; cube[AXIS_X]++)
            if (!visit_cube(mesher))
                return false;
    return true;
}

bool mesh_from_view(struct mesh *mesh, const struct view *view, struct error *error)
{
    assert(view->extent.dimensions == 3);
    struct mesher mesher = {.mesh = mesh, .view = view, .error = error};
    mesher.layer_size = 3 * (size_t)(view->size[AXIS_X] + 2) * (size_t)(view->size[AXIS_Y] + 2);
    mesher.edge_vertices = memory_new(2 * mesher.layer_size, sizeof *mesher.edge_vertices, error);
    bool done = mesher.edge_vertices != NULL;
    for (int z = -1; done && z < view->size[AXIS_Z]; z++)
        done = visit_layer(&mesher, z);
    free(mesher.edge_vertices);
    return done;
}

void mesh_free(struct mesh *mesh)
{
    free(mesh->vertices);
    free(mesh->triangles);
    *mesh = (struct mesh){0};
}
