/* The positions and shapes in a command, resolved to cells of a world. */
#ifndef SILT_SCENE_PLACE_H
#define SILT_SCENE_PLACE_H

#include "model/shape.h"
#include "scene/command.h"

/* A number of cells, or a percentage of `length`. */
bool place_length(const char *word, int length, double *cells, struct error *error);

/* Each reads all the command's words from `first` on: X Y [Z] for a point, and then W H [D] for a
 * box. A box is not clipped. */
bool place_point(const struct command *command, int first, const struct extent *extent,
                 int point[3], struct error *error);
bool place_box(const struct command *command, int first, const struct extent *extent,
               struct region *box, struct error *error);
bool place_shape(const struct command *command, int first, enum shape_kind kind,
                 const struct extent *extent, struct shape *shape, struct error *error);

/* Two or three sides of a world. */
bool place_extent(const char *const *words, int count, struct extent *extent, struct error *error);

#endif
