/* The lengths of a command, resolved to the cells of a world. */
#ifndef SILT_SCENE_PLACE_H
#define SILT_SCENE_PLACE_H

#include "model/shape.h"
#include "scene/command.h"

/* `side` is the length of which a percentage is taken. */
bool place_length(struct number length, int side, double *cells, struct error *error);

/* X Y [Z] for a point, and then W H [D] for a box, which is not clipped. The command is for its
 * name in errors. */
bool place_point(const struct command *command, const struct lengths *lengths,
                 const struct extent *extent, int point[3], struct error *error);
bool place_box(const struct command *command, const struct lengths *lengths,
               const struct extent *extent, struct region *box, struct error *error);

/* Fills in a shape whose kind is set. */
bool place_shape(const struct command *command, const struct lengths *lengths,
                 const struct extent *extent, struct shape *shape, struct error *error);

/* Two or three sides of a world. */
bool place_extent(const char *const *words, int count, struct extent *extent, struct error *error);

#endif
