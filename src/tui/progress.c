#include "tui/progress.h"

#include "base/memory.h"
#include "game/status.h"
#include "io/atomic_file.h"
#include "scene/scene.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FILE_BYTE_LIMIT = 1 << 20 };

static const char file_name[] = "progress";

static struct level_score *find(const struct progress *progress, const char *level)
{
    for (size_t i = 0; i < progress->count; i++)
        if (text_equal(progress->items[i].level, level))
            return &progress->items[i];
    return NULL;
}

int progress_stars(const struct progress *progress, const char *level)
{
    const struct level_score *item = find(progress, level);
    return item ? item->stars : 0;
}

static bool put(struct progress *progress, const char *level, int stars, struct error *error)
{
    struct level_score *item = find(progress, level);
    if (!item) {
        if (!memory_grow(&progress->items, &progress->capacity, progress->count + 1,
                         sizeof *progress->items, error))
            return false;
        item = &progress->items[progress->count++];
        text_copy(item->level, sizeof item->level, level);
    }
    item->stars = stars;
    return true;
}

static bool parse_line(struct progress *progress, const char *line, struct error *error)
{
    char level[NAME_SIZE];
    const char *count = text_first_word(line, level);
    uint64_t stars;
    return text_check_name(level, error) && text_to_count(count, GAME_STAR_LIMIT, &stars, error) &&
           put(progress, level, (int)stars, error);
}

/* Damage is an ERROR_INPUT. */
static bool parse(struct progress *progress, const struct buffer *bytes, struct error *error)
{
    struct scene lines = {0};
    bool done = scene_append(&lines, file_name, buffer_text(bytes), bytes->size, error);
    for (size_t i = 0; done && i < lines.count; i++)
        done = parse_line(progress, scene_text(&lines, i), error);
    scene_free(&lines);
    return done;
}

static bool set_aside(const char *path, const struct notifier *notifier, struct error *error)
{
    char aside[PATH_SIZE + NUMBER_SIZE];
    int number = 1;
    do
        snprintf(aside, sizeof aside, "%s.damaged-%d", path, number++);
    while (access(aside, F_OK) == 0);
    if (rename(path, aside) != 0)
        return FAIL_RUNTIME(error, "%s is damaged and cannot be set aside: %s", path,
                            strerror(errno));
    notifier_say(notifier, "The progress file was damaged; it is kept as %s", aside);
    return true;
}

bool progress_load(struct progress *progress, const struct notifier *notifier, struct error *error)
{
    char path[PATH_SIZE];
    progress->count = 0;
    if (!file_state_path(file_name, path, error))
        return false;
    if (access(path, F_OK) != 0)
        return true;

    struct buffer bytes = {0};
    bool done = file_read(path, FILE_BYTE_LIMIT, &bytes, error);
    if (done && !parse(progress, &bytes, error)) {
        progress->count = 0;
        done = error->kind == ERROR_INPUT && set_aside(path, notifier, error);
    }
    buffer_free(&bytes);
    return done;
}

static bool save(const struct progress *progress, struct error *error)
{
    struct buffer text = {0};
    for (size_t i = 0; i < progress->count; i++)
        buffer_print(&text, "%s %d\n", progress->items[i].level, progress->items[i].stars);
    char path[PATH_SIZE];
    bool done = buffer_check(&text, error) && file_state_path(file_name, path, error) &&
                atomic_file_save(path, &text, error);
    buffer_free(&text);
    return done;
}

bool progress_record(const char *level, int stars, const struct notifier *notifier,
                     struct error *error)
{
    struct progress progress = {0};
    bool done = progress_load(&progress, notifier, error) &&
                (stars <= progress_stars(&progress, level) ||
                 (put(&progress, level, stars, error) && save(&progress, error)));
    progress_free(&progress);
    return done;
}

void progress_free(struct progress *progress)
{
    free(progress->items);
}
