/* The liquid's surface is closed, faces outward, and lies where the amounts say. */
#include "io/formats/mesh.h"
#include "base/arithmetic.h"
#include "support/check.h"

#include <math.h>
#include <stdlib.h>

enum { WATER = 2, SIDE = 20 };

static struct view air_view(int width, int height, int depth)
{
    struct extent extent = {3, {width, height, depth}};
    struct view view = {0};
    struct error error;
    struct view_request request = {extent_region(&extent), 1};
    assert_done(view_prepare(&view, &request, &extent, (const struct field *[]){NULL}, &error),
                &error);
    view.appearances[MATERIAL_WALL].kind = KIND_FIXED;
    view.appearances[WATER].kind = KIND_LIQUID;
    return view;
}

static void put(struct view *view, size_t index, int material, double amount)
{
    view->material[index] = (uint8_t)(amount > 0 ? material : MATERIAL_AIR);
    view->amount[index] = (float)amount;
}

static int compare_edges(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Each directed edge occurs once, and so does its opposite. */
static void expect_closed(const struct mesh *mesh)
{
    size_t count = 3 * mesh->triangle_count;
    uint64_t *edges = test_calloc(count + 1, sizeof *edges);
    for (size_t i = 0; i < count; i++)
        edges[i] =
            (uint64_t)mesh->triangles[i / 3][i % 3] << 32 | mesh->triangles[i / 3][(i + 1) % 3];
    qsort(edges, count, sizeof *edges, compare_edges);
    for (size_t i = 0; i < count; i++) {
        uint64_t opposite = edges[i] << 32 | edges[i] >> 32;
        assert_true(edges[i] != edges[i + 1]);
        assert_non_null(bsearch(&opposite, edges, count, sizeof *edges, compare_edges));
    }
    test_free(edges);
}

/* By the divergence theorem; positive only if the faces point outward. */
static double enclosed_volume(const struct mesh *mesh)
{
    double volume = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const float *a = mesh->vertices[mesh->triangles[i][0]].position;
        const float *b = mesh->vertices[mesh->triangles[i][1]].position;
        const float *c = mesh->vertices[mesh->triangles[i][2]].position;
        for (int x = 0; x < 3; x++) {
            int y = (x + 1) % 3;
            int z = (x + 2) % 3;
            volume += a[x] * ((double)b[y] * c[z] - (double)b[z] * c[y]) / 6;
        }
    }
    return volume;
}

static struct mesh closed_mesh(struct view *view)
{
    struct mesh mesh = {0};
    struct error error;
    assert_done(mesh_from_view(&mesh, view, &error), &error);
    view_free(view);
    expect_closed(&mesh);
    return mesh;
}

TEST(every_pattern_of_a_cube_is_closed_and_faces_outward)
{
    for (unsigned pattern = 1; pattern < 256; pattern++) {
        struct view view = air_view(2, 2, 2);
        for (unsigned corner = 0; corner < 8; corner++)
            put(&view, corner, WATER, pattern >> corner & 1);
        struct mesh mesh = closed_mesh(&view);
        /* A lone cell gives an octahedron, of a sixth of its volume. */
        int cells = __builtin_popcount(pattern);
        assert_between(enclosed_volume(&mesh), cells / 6.0 - 1e-6, cells);
        mesh_free(&mesh);
    }
}

TEST(spray_among_walls_is_closed)
{
    uint64_t stream = 8;
    struct view view = air_view(13, 11, 9);
    for (size_t i = 0; i < extent_cells(&view.extent); i++)
        put(&view, i, check_random(&stream, 0, 9) ? WATER : MATERIAL_WALL,
            check_random(&stream, 0, 12) / 10.0);
    struct mesh mesh = closed_mesh(&view);
    assert_true(enclosed_volume(&mesh) > 0);
    mesh_free(&mesh);
}

TEST(flat_surface_lies_at_its_level)
{
    for (int tenths = 1; tenths < 10; tenths++) {
        struct view view = air_view(1, 4, 1);
        put(&view, 0, WATER, 1);
        put(&view, 1, WATER, tenths / 10.0);
        put(&view, 3, MATERIAL_WALL, 1);
        struct mesh mesh = closed_mesh(&view);
        float top = 0;
        for (size_t i = 0; i < mesh.vertex_count; i++)
            top = max_float(top, mesh.vertices[i].position[AXIS_Y]);
        assert_near(top, 1 + tenths / 10.0, 0.011);
        mesh_free(&mesh);
    }
}

TEST(ball_has_the_volume_of_a_ball)
{
    const double radius = 8;
    const double centre = (SIDE - 1) / 2.0;
    struct view view = air_view(SIDE, SIDE, SIDE);
    for (int z = 0; z < SIDE; z++)
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                put(&view, view_index(&view, x, y, z), WATER,
                    radius + 0.5 - hypot(hypot(x - centre, y - centre), z - centre));
    struct mesh mesh = closed_mesh(&view);
    assert_near(enclosed_volume(&mesh) / (4 * PI / 3 * pow(radius, 3)), 1, 0.02);
    mesh_free(&mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pattern_of_a_cube_is_closed_and_faces_outward),
        cmocka_unit_test(spray_among_walls_is_closed),
        cmocka_unit_test(flat_surface_lies_at_its_level),
        cmocka_unit_test(ball_has_the_volume_of_a_ball),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
