/* The menu of the solver's parameters, which the left and right keys change. */
#include "tui/panels/menu.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void fill_parameters(struct menu *menu, const struct ui *ui)
{
    const struct parameter_table *table = &ui->frame->summary.solver->parameters;
    for (int i = 0; i < table->count; i++) {
        const struct parameter *parameter = &table->items[i];
        char text[PARAMETER_TEXT_SIZE];
        snprintf(text, sizeof text, "set %s ", parameter->name);
        struct menu_entry *entry =
            menu_add(menu, "", parameter->name,
                     (struct action){ACTION_OPEN_PANEL, PANEL_COMMAND_PROMPT, text});
        double value = ui_parameter(ui, i);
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

/* A real moves by a fraction of itself if its range spans decades, and else by a round step. */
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

static struct action adjust_parameter(const struct ui *ui, int index, int sign)
{
    const struct simulation_summary *summary = &ui->frame->summary;
    const struct parameter *parameter = &summary->solver->parameters.items[index];
    double value = ui_parameter(ui, index);
    int count = 0;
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
    return (struct action){ACTION_SET_PARAMETER, index, .values = {value}};
}

const struct panel parameters_menu =
    MENU_PANEL("Parameters", "← → change it · Enter types a value · Esc closes", fill_parameters,
               adjust_parameter, .live = true);
