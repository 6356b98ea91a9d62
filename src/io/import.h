/* Turns a picture into a scene that paints it. */
#ifndef SILT_IO_IMPORT_H
#define SILT_IO_IMPORT_H

#include "model/solver.h"

bool import_is_png(const struct buffer *bytes);

/* Both append the scene's text to `script`: its solver, its size and its shapes. */
bool import_png(const struct buffer *bytes, const struct solver *solver, struct buffer *script,
                struct error *error);
bool import_text(const struct buffer *bytes, const struct solver *solver, struct buffer *script,
                 struct error *error);

#endif
