/* The commands that say what a solver simulates: `set`, `material` and `react`. */
#ifndef SILT_WORLD_RULES_H
#define SILT_WORLD_RULES_H

#include "scene/command.h"
#include "simulation/stage.h"

/* The solver's default parameters, and no materials but air and wall. */
void rules_reset(struct stage *stage);

bool rules_take(enum verb verb);

/* Applies a command that rules_take(). If the solver refuses the result, nothing changes. */
bool rules_apply(struct stage *stage, const struct command *command, struct error *error);

/* Appends the lines that make these rules from those of rules_reset(). */
void rules_describe(const struct stage *stage, struct buffer *out);

/* Appends only the lines that the solver's defaults and built-in materials lack. */
void rules_describe_changes(const struct stage *stage, struct buffer *out);

/* Refuses saved rules that lack water, which every solver has. */
bool rules_check_complete(const struct stage *stage, struct error *error);

/* The number of a material, or -1 with an error that suggests a name. */
int rules_find_material(const struct stage *stage, const char *name, struct error *error);

/* Reads #rrggbb or #rgb. */
bool rules_read_color(const char *text, uint32_t *color, struct error *error);

#endif
