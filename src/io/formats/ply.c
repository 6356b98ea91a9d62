/* .ply: the surface of a 3D liquid in the binary Polygon File Format, coloured by material. */
#include "io/formats/format.h"
#include "io/formats/mesh.h"

#include <inttypes.h>

static bool check_ply(const struct format_input *input, struct error *error)
{
    return input->summary.extent.dimensions == 3 ||
           FAIL_INPUT(error, "a surface needs a 3D world, and this one is 2D; try .vtk");
}

static void put_head(const struct format_input *input, const struct mesh *mesh, struct buffer *out)
{
    buffer_print(out,
                 "ply\nformat binary_little_endian 1.0\ncomment silt %s, step %" PRIu64 "\n"
                 "element vertex %zu\nproperty float x\nproperty float y\nproperty float z\n"
                 "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                 "element face %zu\nproperty list uchar int vertex_indices\nend_header\n",
                 input->summary.solver->name, input->summary.step, mesh->vertex_count,
                 mesh->triangle_count);
}

static void put_vertex(struct vertex vertex, double unit, struct buffer *out)
{
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        vertex.position[axis] = (float)(vertex.position[axis] * unit);
    buffer_put_words(out, vertex.position, AXIS_COUNT);
    for (int shift = 16; shift >= 0; shift -= 8)
        buffer_put_u8(out, (uint8_t)(vertex.color >> shift));
}

static void put_mesh(const struct format_input *input, const struct mesh *mesh,
                     struct atomic_file *file)
{
    put_head(input, mesh, &file->bytes);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        put_vertex(mesh->vertices[i], format_length_unit(input), &file->bytes);
        atomic_file_flush_if_large(file);
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        buffer_put_u8(&file->bytes, 3);
        buffer_put_words(&file->bytes, mesh->triangles[i], 3);
        atomic_file_flush_if_large(file);
    }
}

static bool write_ply(const struct format_input *input, struct atomic_file *file,
                      struct error *error)
{
    struct view view = {0};
    struct mesh mesh = {0};
    bool done = format_view(input, &view, error) && mesh_from_view(&mesh, &view, error);
    if (done)
        put_mesh(input, &mesh, file);
    mesh_free(&mesh);
    view_free(&view);
    return done;
}

const struct format format_ply = {.name = "ply", .check = check_ply, .write = write_ply};
