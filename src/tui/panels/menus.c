#include "tui/panels/menus.h"

#include "tui/app.h"
#include "tui/input.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *group_of(const struct material *material)
{
    return material->group[0] ? material->group : material_kind_names[material->appearance.kind];
}

static void add_material(struct app *app, int index)
{
    const struct material *material = &app->frame->materials[index];
    struct entry *entry = menu_add(app, group_of(material), material->name, index);
    entry->has_swatch = true;
    text_copy(entry->about, sizeof entry->about, material->about);
    if (index == kit_material(app))
        menu_start_here(&app->menu);
}

/* Groups come in the order of their first members after wall. Air is the eraser's. */
static void fill_materials(struct app *app)
{
    const struct rendered_frame *picture = app->frame;
    int count = picture->material_count;
    bool listed[MATERIAL_LIMIT] = {[MATERIAL_AIR] = true};
    for (int i = MATERIAL_WALL + 1; i <= MATERIAL_WALL + count; i++) {
        const char *group = group_of(&picture->materials[i % count]);
        for (int member = 0; member < count; member++) {
            if (!listed[member] && text_equal(group_of(&picture->materials[member]), group)) {
                listed[member] = true;
                add_material(app, member);
            }
        }
    }
}

static void choose_material(struct app *app, const struct entry *entry)
{
    kit_choose_material(app, entry->id);
}

static struct entry *add_action(struct app *app, const char *heading, const struct action *action)
{
    struct entry *entry = menu_add(app, heading, action->label, (int)(action - action_table));
    text_copy(entry->mark, sizeof entry->mark,
              action->name ? keymap_label(app->keymap, action->name).text : action->keys);
    return entry;
}

static void add_tool(struct app *app, const char *heading, const struct action *action)
{
    struct entry *entry = add_action(app, heading, action);
    text_copy(entry->detail, sizeof entry->detail, action->help);
    if (action->run == kit_choose_tool && action->argument == (int)app->kit.tool)
        menu_start_here(&app->menu);
}

/* What goes with the tools is listed too, so that the mouse alone can reach it. */
static void fill_tools(struct app *app)
{
    for (const struct action *action = action_table; action->group; action++)
        if (action->run == kit_choose_tool)
            add_tool(app, "", action);
    for (const struct action *action = action_table; action->group; action++)
        if (action->run == kit_toggle_replace || action->run == kit_toggle_eraser ||
            action->run == controls_undo || action->run == controls_clear)
            add_tool(app, "With any tool", action);
}

static void fill_help(struct app *app)
{
    for (const struct action *action = action_table; action->group; action++) {
        struct entry *entry = add_action(app, action->group, action);
        text_copy(entry->about, sizeof entry->about, action->help);
    }
}

static void choose_action(struct app *app, const struct entry *entry)
{
    const struct action *action = &action_table[entry->id];
    if (action->run)
        input_perform(app, action, action->ways == 2);
}

static void fill_parameters(struct app *app)
{
    const struct parameter_table *table = &app->frame->summary.solver->parameters;
    for (int i = 0; i < table->count; i++) {
        const struct parameter *parameter = &table->items[i];
        struct entry *entry = menu_add(app, "", parameter->name, i);
        char text[PARAMETER_TEXT_SIZE];
        double value = controls_parameter(app, i);
        if (parameter->type == PARAMETER_REAL)
            snprintf(text, sizeof text, "%.4g", value);
        else
            parameter_format(parameter, value, text);
        snprintf(entry->detail, sizeof entry->detail, "%-9s %s", text,
                 parameter->unit ? parameter->unit : "");
        snprintf(entry->about, sizeof entry->about, "%s (%s)", parameter->help,
                 parameter_format_range(parameter, text));
    }
}

/* A real moves by a share of itself if its range spans decades, and else by a round step. */
static double next_real(const struct parameter *parameter, double value, int sign)
{
    enum { WIDE_RATIO = 100, STEPS_IN_RANGE = 20, STEPS_IN_DEFAULT = 10 };
    static const double factor = 1.25;
    double step = (parameter->most - parameter->least) / STEPS_IN_RANGE;
    if (parameter->initial != 0)
        step = fmin(step, 2 * fabs(parameter->initial) / STEPS_IN_DEFAULT);
    double decade = pow(10, floor(log10(step)));
    step = decade * (step >= 5 * decade ? 5 : step >= 2 * decade ? 2 : 1);

    bool is_wide = parameter->least > 0 && parameter->most / parameter->least > WIDE_RATIO;
    char rounded[NUMBER_SIZE];
    snprintf(rounded, sizeof rounded, "%.3g",
             is_wide ? value * pow(factor, sign) : (round(value / step) + sign) * step);
    return strtod(rounded, NULL);
}

static void adjust_parameter(struct app *app, const struct entry *entry, int way)
{
    const struct simulation_summary *summary = &app->frame->summary;
    const struct parameter *parameter = &summary->solver->parameters.items[entry->id];
    double value = controls_parameter(app, entry->id);
    int sign = way ? 1 : -1, count = 0;
    if (parameter->type == PARAMETER_AXES)
        count = 1 << summary->extent.dimensions;
    while (parameter->type == PARAMETER_CHOICE && parameter->choices[count])
        count++;

    if (count > 0) {
        value = ((int)value + sign + count) % count;
    } else {
        value =
            parameter->type == PARAMETER_REAL ? next_real(parameter, value, sign) : value + sign;
        value = fmin(fmax(value, parameter->least), parameter->most);
    }
    controls_set_parameter(app, entry->id, value);
}

static void choose_parameter(struct app *app, const struct entry *entry)
{
    prompt_open(app, PROMPT_COMMAND);
    snprintf(app->prompt.text, sizeof app->prompt.text, "set %s ", entry->label);
    app->prompt.cursor = strlen(app->prompt.text);
}

static const struct menu_kind materials = {"Materials", "Enter takes it · Esc closes",
                                           fill_materials, choose_material, .searchable = true};
static const struct menu_kind tools = {"Tools", "Enter takes it · Esc closes", fill_tools,
                                       choose_action};
static const struct menu_kind help = {"Help", "a key does what it says · Esc closes", fill_help,
                                      choose_action};
static const struct menu_kind parameters = {
    "Parameters",     "← → change it · Enter types a value · Esc closes",
    fill_parameters,  choose_parameter,
    adjust_parameter, .live = true};

const struct menu_kind *menus_kind(int name)
{
    static const struct menu_kind *const kinds[] = {
        [MENU_MATERIALS] = &materials,   [MENU_TOOLS] = &tools,
        [MENU_PARAMETERS] = &parameters, [MENU_HELP] = &help,
        [MENU_SCENES] = &browser_scenes, [MENU_LEVELS] = &browser_levels,
    };
    return kinds[name];
}

void menus_open(struct app *app, int name)
{
    menu_open(app, menus_kind(name));
}
