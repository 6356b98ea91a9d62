#include "io/output.h"

#include "base/memory.h"
#include "io/formats/format.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Where a name has "%d" or "%04d". A `length` of 0 means nowhere. */
struct numbering {
    int start, length;
    int digits;
};

/* Two moments that are equal would be written alike. */
struct revision {
    uint64_t step, edits, look_revision;
};

struct output {
    const struct format *format;
    char path[PATH_SIZE];
    struct numbering numbering;
    struct output_options options;
    bool has_frame;
    struct revision last_frame;
    struct atomic_file file; /* open while there is a film */
    void *animation;
};

static struct numbering find_numbering(const char *path)
{
    enum { MAX_WIDTH_DIGITS = 3 };
    for (const char *mark = strchr(path, '%'); mark; mark = strchr(mark + 1, '%')) {
        int width_digits = (int)strspn(mark + 1, "0123456789");
        if (width_digits <= MAX_WIDTH_DIGITS && mark[1 + width_digits] == 'd')
            return (struct numbering){(int)(mark - path), width_digits + 2,
                                      width_digits ? (int)strtol(mark + 1, NULL, 10) : 0};
    }
    return (struct numbering){0};
}

static bool name_file(const struct output *output, uint64_t step, char path[PATH_SIZE],
                      struct error *error)
{
    const struct numbering *number = &output->numbering;
    if (number->length == 0) {
        memcpy(path, output->path, PATH_SIZE);
        return true;
    }
    int length = snprintf(path, PATH_SIZE, "%.*s%0*" PRIu64 "%s", number->start, output->path,
                          number->digits, step, output->path + number->start + number->length);
    return length < PATH_SIZE || file_fail_writing(output->path, ENAMETOOLONG, error);
}

/* The world is checked each time, since `convert` can change it into another. */
static bool make_input(const struct output *output, struct simulation *simulation,
                       struct format_input *input, struct error *error)
{
    *input = (struct format_input){.simulation = simulation, .options = output->options};
    simulation_summarise(simulation, &input->summary);
    if (!output->format->check || output->format->check(input, error))
        return true;
    error_locate(error, "%s", output->path);
    return false;
}

static bool prepare(struct output *output, const char *name, struct simulation *simulation,
                    struct error *error)
{
    output->format = format_find(&name, error);
    if (!output->format)
        return false;
    if (snprintf(output->path, PATH_SIZE, "%s", name) >= PATH_SIZE)
        return file_fail_writing(name, ENAMETOOLONG, error);
    output->numbering = find_numbering(name);

    struct format_input input;
    char path[PATH_SIZE];
    return make_input(output, simulation, &input, error) &&
           name_file(output, input.summary.step, path, error) && file_check_writable(path, error);
}

struct output *output_open(const char *path, struct simulation *simulation,
                           const struct output_options *options, struct error *error)
{
    struct output *output = memory_new(1, sizeof *output, error);
    if (!output)
        return NULL;
    output->options = *options;
    if (prepare(output, path, simulation, error))
        return output;
    free(output);
    return NULL;
}

/* Ends the film, if there is one, and the file. */
static bool finish_file(struct output *output, bool keep, struct error *error)
{
    struct error second;
    if (output->animation &&
        !output->format->animation->end(output->animation, keep ? error : &second))
        keep = false;
    output->animation = NULL;
    if (keep)
        return atomic_file_commit(&output->file, error);
    atomic_file_abandon(&output->file);
    return false;
}

static bool write_frame(struct output *output, const struct format_input *input,
                        struct error *error)
{
    char path[PATH_SIZE];
    if (!output->animation && !(name_file(output, input->summary.step, path, error) &&
                                atomic_file_open(&output->file, path, error)))
        return false;

    const struct animation_operations *operations = output->format->animation;
    if (!operations)
        return finish_file(output, output->format->write(input, &output->file, error), error);
    if (!output->animation)
        output->animation = operations->begin(input, &output->file, error);
    bool added = output->animation && operations->add(output->animation, input, error);
    return added && output->numbering.length == 0 ? true : finish_file(output, added, error);
}

static bool write_if_new(struct output *output, struct simulation *simulation, struct error *error)
{
    struct format_input input;
    if (!make_input(output, simulation, &input, error))
        return false;
    const struct simulation_summary *summary = &input.summary;
    struct revision now = {summary->step, summary->edits, summary->look_revision};
    if (output->has_frame && memcmp(&now, &output->last_frame, sizeof now) == 0)
        return true;
    output->has_frame = true;
    output->last_frame = now;
    return write_frame(output, &input, error);
}

bool output_frame(struct output *output, struct simulation *simulation, struct error *error)
{
    bool has_frames = output->format->animation || output->numbering.length > 0;
    return !has_frames || write_if_new(output, simulation, error);
}

bool output_close(struct output *output, struct simulation *simulation, struct error *error)
{
    bool done = !simulation || write_if_new(output, simulation, error);
    if (output->animation)
        done = finish_file(output, simulation && done, error) || !simulation;
    free(output);
    return done;
}
