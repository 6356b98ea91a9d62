/* The browser: built-in scenes, levels with their stars, and saved worlds. */
#include "base/memory.h"
#include "runner/autosave.h"
#include "scene/builtin.h"
#include "solvers/registry.h"
#include "tui/app.h"
#include "tui/panels/menus.h"
#include "tui/panels/widgets.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>

enum { ENTRY_OPENS, ENTRY_ASKS };

static struct entry *add_builtin(struct app *app, const char *heading, const struct builtin *item)
{
    struct entry *entry = menu_add(app, heading, item->name, ENTRY_OPENS);
    text_copy(entry->about, sizeof entry->about, item->title);
    if (text_equal(item->name, app->frame->scene))
        menu_start_here(&app->menu);
    return entry;
}

static void fill_scenes(struct app *app)
{
    struct builtin scene;
    for (const struct solver *const *solver = solver_registry; *solver; solver++)
        for (size_t i = 0; builtin_at(BUILTIN_SCENES, i, &scene); i++)
            if (scene.solver[0] ? text_equal(scene.solver, (*solver)->name)
                                : solver == solver_registry)
                add_builtin(app, (*solver)->name, &scene);
}

/* Outside a level, the menu opens on the first that is still to be won. */
static void fill_levels(struct app *app)
{
    game_load_progress(app);
    bool has_start = app_in_level(app);
    struct builtin level;
    for (size_t i = 0; builtin_at(BUILTIN_LEVELS, i, &level); i++) {
        struct entry *entry = add_builtin(app, "", &level);
        int stars = progress_stars(&app->game.progress, level.name);
        snprintf(entry->mark, sizeof entry->mark, "%2zu %s", i + 1, widget_stars(app, stars));
        text_copy(entry->detail, sizeof entry->detail, level.title);
        snprintf(entry->about, sizeof entry->about, "silt play %s", level.name);
        if (!has_start && stars == 0)
            menu_start_here(&app->menu);
        has_start |= stars == 0;
    }
}

static void set_path(struct app *app, struct entry *entry, const char *path)
{
    struct error error;
    entry->path = memory_copy_text(path, &error);
    if (!entry->path)
        notes_complain(app, error.text);
    text_copy(entry->about, sizeof entry->about, path);
}

/* The caller frees the list. */
static size_t list_saves(struct app *app, struct saved_world **saves)
{
    size_t count = 0;
    struct error error;
    *saves = NULL;
    if (autosave_list(saves, &count, &error))
        return count;
    notes_complain(app, error.text);
    return 0;
}

static void add_autosaves(struct app *app)
{
    struct saved_world *saves;
    size_t count = list_saves(app, &saves);
    for (size_t i = 0; i < count; i++) {
        char when[NAME_SIZE] = "?";
        struct tm parts;
        if (localtime_r(&saves[i].time, &parts))
            strftime(when, sizeof when, "%Y-%m-%d %H:%M", &parts);
        struct entry *entry = menu_add(app, "Autosaves", when, ENTRY_OPENS);
        text_copy(entry->detail, sizeof entry->detail, saves[i].summary);
        set_path(app, entry, saves[i].path);
    }
    free(saves);
}

static int is_world_file(const struct dirent *file)
{
    return text_ends_with(file->d_name, ".world") || text_ends_with(file->d_name, ".silt");
}

static void fill_saves(struct app *app)
{
    struct entry *entry = menu_add(app, "", "another file…", ENTRY_ASKS);
    text_copy(entry->about, sizeof entry->about, "A scene, a snapshot or a picture, by its path");
    add_autosaves(app);

    struct dirent **files = NULL;
    int count = scandir(".", &files, is_world_file, alphasort);
    for (int i = 0; i < count; i++) {
        set_path(app, menu_add(app, "In this folder", files[i]->d_name, ENTRY_OPENS),
                 files[i]->d_name);
        free(files[i]);
    }
    free(files);
}

static void choose(struct app *app, const struct entry *entry)
{
    if (entry->id == ENTRY_ASKS)
        prompt_open(app, PROMPT_OPEN);
    else
        app_open(app, entry->path ? entry->path : entry->label);
}

void browser_resume(struct app *app, int unused)
{
    (void)unused;
    struct saved_world *saves;
    if (list_saves(app, &saves) > 0) {
        app_open(app, saves[0].path);
        notes_say(app, "Reopened %s", saves[0].summary);
    } else {
        notes_say(app, "There is no autosave yet");
    }
    free(saves);
}

static const struct menu_kind browser_saves;
static const struct menu_kind *const tabs[] = {&browser_scenes, &browser_levels, &browser_saves,
                                               NULL};
static const char keys[] = "Enter opens · Tab next list · Esc closes";

const struct menu_kind browser_scenes = {"Scenes",           keys,        fill_scenes, choose,
                                         .searchable = true, .tabs = tabs};
const struct menu_kind browser_levels = {"Levels",           keys,        fill_levels, choose,
                                         .searchable = true, .tabs = tabs};
static const struct menu_kind browser_saves = {
    "Saves", keys, fill_saves, choose, .searchable = true, .tabs = tabs};
