/* What SCENE names, read into memory: a built-in scene or level, a scene file, a recording, a
 * snapshot or a picture. Worlds can be opened from it again and again. */
#ifndef SILT_RUNNER_SOURCE_H
#define SILT_RUNNER_SOURCE_H

#include "io/import.h"
#include "io/snapshot.h"

/* Starts zeroed. */
struct source {
    struct scene scene;
    struct snapshot saved;         /* with an empty body if the scene starts from nothing */
    struct material_image picture; /* without cells if it is none */
};

void source_free(struct source *source);

/* The source is to be freed also after a failure. */
bool source_read(struct source *source, const char *name, const struct import_options *options,
                 struct error *error);

struct simulation *source_open(const struct source *source, const char *name,
                               const struct simulation_options *options, struct error *error);

#endif
