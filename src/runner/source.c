#include "runner/source.h"

#include "io/file.h"
#include "io/import.h"
#include "scene/builtin.h"
#include "simulation/verbs/table.h"

#include <string.h>
#include <unistd.h>

#define SNAPSHOT_BYTE_LIMIT (SIZE_MAX / 4)

static const enum builtin_kind scene_kinds[] = {BUILTIN_SCENES, BUILTIN_LEVELS, BUILTIN_BENCHMARKS};
enum { SCENE_KIND_COUNT = sizeof scene_kinds / sizeof *scene_kinds };

void source_free(struct source *source)
{
    scene_free(&source->scene);
    buffer_free(&source->saved.body);
}

static const char *find_builtin(const char *name)
{
    const char *text = NULL;
    for (size_t i = 0; !text && i < SCENE_KIND_COUNT; i++)
        text = builtin_find(scene_kinds[i], name);
    return text;
}

static bool unknown_scene(const char *name, struct error *error)
{
    struct suggestion suggestion = {.word = name};
    struct builtin builtin;
    for (size_t i = 0; i < SCENE_KIND_COUNT; i++)
        for (size_t item = 0; builtin_at(scene_kinds[i], item, &builtin); item++)
            suggestion_offer(&suggestion, builtin.name);
    return FAIL_INPUT(error, "no scene or file \"%s\"%s", name,
                      suggestion_or(&suggestion, "; \"silt list scenes\" names the built-in ones"));
}

/* A file is known by its first bytes, then by its extension, then by its first line. */
static bool is_picture(const char *name, const struct buffer *bytes)
{
    if (import_is_png(bytes) || text_ends_with(name, ".png") || text_ends_with(name, ".txt"))
        return true;
    return strcmp(name, "-") == 0 && !verb_table_recognises(bytes->data, bytes->size);
}

static bool import_picture(struct source *source, const char *name, const char *origin,
                           const struct buffer *bytes, const struct solver *solver,
                           struct error *error)
{
    struct buffer script = {0};
    bool is_png = import_is_png(bytes) || text_ends_with(name, ".png");
    bool done = (is_png ? import_png : import_text)(bytes, solver, &script, error) &&
                scene_append(&source->scene, origin, script.data, script.size, error);
    buffer_free(&script);
    return done;
}

static bool interpret(struct source *source, const char *name, const struct buffer *bytes,
                      const struct solver *solver, struct error *error)
{
    const char *origin = strcmp(name, "-") == 0 ? "standard input" : name;
    bool done;
    if (snapshot_recognise(bytes) || text_ends_with(name, ".world"))
        done = snapshot_unpack(bytes, &source->saved, error);
    else if (is_picture(name, bytes))
        done = import_picture(source, name, origin, bytes, solver, error);
    else if (scene_append(&source->scene, origin, bytes->data, bytes->size, error))
        done = snapshot_read_state(&source->scene, &source->saved, error);
    else
        return false;
    if (!done)
        error_locate(error, "%s", origin);
    return done;
}

bool source_read(struct source *source, const char *name, const struct solver *solver,
                 struct error *error)
{
    const char *builtin = find_builtin(name);
    if (builtin)
        return scene_append(&source->scene, name, builtin, strlen(builtin), error);
    if (strcmp(name, "-") != 0 && !strpbrk(name, "./") && access(name, F_OK) != 0)
        return unknown_scene(name, error);

    struct buffer bytes = {0};
    size_t limit = text_ends_with(name, ".world") ? SNAPSHOT_BYTE_LIMIT : SCENE_BYTE_LIMIT;
    bool done =
        file_read(name, limit, &bytes, error) && interpret(source, name, &bytes, solver, error);
    buffer_free(&bytes);
    return done;
}

struct simulation *source_open(const struct source *source, const char *name,
                               const struct simulation_options *options, struct error *error)
{
    if (source->saved.body.size == 0)
        return simulation_open(&source->scene, options, error);
    struct simulation *simulation = simulation_load(
        source->saved.format, reader_of(&source->saved.body), &source->scene, options, error);
    if (!simulation && strncmp(error->text, name, strlen(name)) != 0)
        error_locate(error, "%s", name);
    return simulation;
}
