/* Boxes, balls and lines, and the spans of cells that they cover. */
#ifndef SILT_MODEL_SHAPE_H
#define SILT_MODEL_SHAPE_H

#include "model/geometry.h"

enum shape_kind { SHAPE_BOX, SHAPE_BALL, SHAPE_LINE };

/* Coordinates and radii may reach this far outside a world. */
enum { SHAPE_REACH = 1 << 20 };

struct shape {
    enum shape_kind kind;
    int from[3];   /* a box's lowest cell, a ball's centre cell, a line's first cell */
    int to[3];     /* one past a box's highest cell; a line's last cell */
    double radius; /* of a ball or a line */
    bool square;   /* a ball or line is drawn with a square tip */
};

/* The shape's bounding box. */
struct region shape_bounds(const struct shape *shape);

typedef void span_sink(void *context, struct span span);

/* Gives each covered cell of `clip` to `sink`, once. The cells of a line are joined by faces, so
 * nothing passes it diagonally. */
void shape_trace(const struct shape *shape, const struct region *clip, span_sink *sink,
                 void *context);

#endif
