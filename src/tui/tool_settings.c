#include "tui/tool_settings.h"

#include "base/arithmetic.h"
#include "base/memory.h"
#include "tui/app.h"

#include <string.h>

/* A new brush has a radius of this share of the world's shortest side, and may grow to half. */
enum { FIRST_RADIUS_SHARE = 20 };

/* What a newcomer reaches for, and so what leads the bar in each solver that has it. */
static const char *const favourites[] = {
    "sand", "water", "oil",   "fire",  "wall", "wood", "lava",     "gunpowder", "acid", "plant",
    "seed", "ice",   "stone", "metal", "gas",  "fuse", "dynamite", "firework",  "salt", "snow"};

void kit_follow(struct app *app)
{
    struct kit *kit = &app->kit;
    const struct simulation_summary *summary = &app->frame->summary;
    if (kit->solver != summary->solver ||
        rendered_frame_find_material(app->frame, kit->material) < 0)
        text_copy(kit->material, sizeof kit->material, summary->solver->main_material);
    kit->solver = summary->solver;
    if (memcmp(&kit->extent, &summary->extent, sizeof kit->extent) != 0) {
        kit->extent = summary->extent;
        kit->radius = max_int(1, extent_shortest(&kit->extent) / FIRST_RADIUS_SHARE) *
                      (kit->extent.dimensions - 1);
    }
}

static int chosen_material(const struct app *app)
{
    int material = rendered_frame_find_material(app->frame, app->kit.material);
    return material < 0 ? MATERIAL_WALL : material;
}

int kit_material(const struct app *app)
{
    if (app->kit.eraser)
        return MATERIAL_AIR;
    return app->kit.wall ? MATERIAL_WALL : chosen_material(app);
}

int kit_palette(const struct app *app, int palette[MATERIAL_LIMIT])
{
    bool listed[MATERIAL_LIMIT] = {[MATERIAL_AIR] = true};
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(favourites); i++) {
        int material = rendered_frame_find_material(app->frame, favourites[i]);
        if (material >= 0) {
            listed[material] = true;
            palette[count++] = material;
        }
    }
    for (int material = 0; material < app->frame->material_count; material++)
        if (!listed[material])
            palette[count++] = material;
    return count;
}

void kit_choose_tool(struct app *app, int tool)
{
    stroke_cancel(app);
    if (app->kit.tool != TOOL_PICK)
        app->kit.tool_before = app->kit.tool;
    app->kit.tool = (enum tool_name)tool;
    notes_say(app, "%s", action_find(tool_table[tool].name)->help);
}

/* Air and wall have switches of their own, so the material that they stand in for is kept. */
void kit_choose_material(struct app *app, int material)
{
    struct kit *kit = &app->kit;
    if (material >= app->frame->material_count)
        return;
    const struct material *chosen = &app->frame->materials[material];
    kit->eraser = material == MATERIAL_AIR;
    kit->wall = material == MATERIAL_WALL;
    if (!kit->eraser && !kit->wall)
        text_copy(kit->material, sizeof kit->material, chosen->name);
    if (!tool_table[kit->tool].paints)
        kit->tool = tool_table[kit->tool_before].paints ? kit->tool_before : TOOL_BRUSH;
    if (chosen->about[0])
        notes_say(app, "%s: %s", chosen->name, chosen->about);
}

void kit_choose_slot(struct app *app, int slot)
{
    int palette[MATERIAL_LIMIT];
    if (app_in_level(app))
        level_choose_slot(app, slot);
    else if (slot < kit_palette(app, palette))
        kit_choose_material(app, palette[slot]);
}

void kit_next(struct app *app, int step)
{
    if (app_in_level(app)) {
        level_next_handle(app, step);
        return;
    }
    int palette[MATERIAL_LIMIT];
    int count = kit_palette(app, palette);
    int material = app->kit.wall ? MATERIAL_WALL : chosen_material(app);
    for (int slot = 0; slot < count; slot++)
        if (palette[slot] == material)
            kit_choose_material(app, palette[(slot + step + count) % count]);
}

/* Small brushes grow by a cell, and large ones by a quarter. */
void kit_resize(struct app *app, int larger)
{
    struct kit *kit = &app->kit;
    int change = larger ? max_int(1, kit->radius / 4) : -max_int(1, kit->radius / 5);
    kit->radius = clamp_int(kit->radius + change, 0, max_int(1, extent_shortest(&kit->extent) / 2));
}

void kit_toggle_wall(struct app *app, int unused)
{
    (void)unused;
    app->kit.wall = !app->kit.wall;
    app->kit.eraser = false;
}

void kit_toggle_eraser(struct app *app, int unused)
{
    (void)unused;
    app->kit.eraser = !app->kit.eraser;
}

void kit_toggle_replace(struct app *app, int unused)
{
    (void)unused;
    app->kit.replaces = !app->kit.replaces;
    if (app->kit.replaces)
        notes_say(app, "A stroke replaces only the material that it starts on");
}
