/* The surface of the liquid in a 3D view, as a closed mesh of triangles. */
#ifndef SILT_IO_FORMATS_MESH_H
#define SILT_IO_FORMATS_MESH_H

#include "model/view.h"

struct vertex {
    float position[3]; /* in samples */
    uint32_t color;    /* of the liquid below it */
};

/* Starts zeroed. */
struct mesh {
    struct vertex *vertices;
    size_t vertex_count, vertex_capacity;
    uint32_t (*triangles)[3]; /* anticlockwise as seen from outside */
    size_t triangle_count, triangle_capacity;
};

/* Encloses the samples that are at least half full of liquid. Every edge has two triangles. */
bool mesh_from_view(struct mesh *mesh, const struct view *view, struct error *error);
void mesh_free(struct mesh *mesh);

#endif
