/* The formats in which a world can be written: one descriptor for each, and what they share. */
#ifndef SILT_IO_FORMATS_FORMAT_H
#define SILT_IO_FORMATS_FORMAT_H

#include "io/atomic_file.h"
#include "io/output.h"

/* A world at the moment that is written. */
struct format_input {
    struct simulation *simulation;
    struct simulation_summary summary;
    struct output_options options;
};

/* For a format that keeps many moments in one file. */
struct animation_operations {
    void *(*begin)(const struct format_input *input, struct atomic_file *file, struct error *error);
    bool (*add)(void *animation, const struct format_input *input, struct error *error);

    /* Frees the film, even on failure. */
    bool (*end)(void *animation, struct error *error);
};

/* It has `write` or `film`; with neither, this build lacks `library`. */
struct format {
    const char *name; /* the extension, without its dot */
    const char *library;

    /* Refuses a world that cannot be written so. May be NULL. */
    bool (*check)(const struct format_input *input, struct error *error);
    bool (*write)(const struct format_input *input, struct atomic_file *file, struct error *error);
    const struct animation_operations *animation;
};

extern const struct format format_csv, format_world, format_silt, format_png, format_gif,
    format_vtk, format_ply;

/* What "-" alone gets. It has no extension. */
extern const struct format format_text;

/* The format that a path names, by "NAME:" in front, which is then skipped, or by extension. */
const struct format *format_find(const char **path, struct error *error);

typedef void row_sink(void *context, struct span row, const struct cell *cells);

/* Gives the world's rows to `sink`, bottom first and then back, leaving out some that are air. */
bool format_read_rows(const struct format_input *input, row_sink *sink, void *context,
                      struct error *error);

/* A view of every cell, with these fields of enum view_extra. */
bool format_view(const struct format_input *input, unsigned fields, struct view *view,
                 struct error *error);

/* Metres to a cell, and m/s to a cell per step; 1 where the solver has no physical units. */
double format_length_unit(const struct format_input *input);
double format_speed_unit(const struct format_input *input);

#endif
