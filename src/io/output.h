/* Writes a world to a file, in the format that the file's extension names. */
#ifndef SILT_IO_OUTPUT_H
#define SILT_IO_OUTPUT_H

#include "io/formats/format.h"

/* One `-o`: a single file, a numbered series, an animation, or "-" for standard output. A path
 * may also name its format in front, as in "csv:-". */
struct output;

/* The path, without a format in front. */
const char *output_path(const char *path);

/* Checks the format against the build and the world, and that the path can be written. */
struct output *output_open(const char *path, struct simulation *simulation,
                           const struct output_options *options, struct error *error);

/* Adds a frame to a series or an animation; does nothing for a single file. */
bool output_frame(struct output *output, struct simulation *simulation, struct error *error);

/* Writes the world as it is at the end, and frees the output, even on failure. With no world,
 * nothing more is written and an older file stays as it was. */
bool output_close(struct output *output, struct simulation *simulation, struct error *error);

#endif
