#include "simulation/rules.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_LIQUID = MATERIAL_WALL + 1, OWNER_SIZE = 2 * NAME_SIZE };

/* The keys that a material has under every solver, beside the solver's own. */
static const char *const common_keys[] = {"like", "color", "group", "about",
                                          "kind", "tags",  "grain", "glow"};

static struct material new_material(const struct stage *stage, const char *name,
                                    struct appearance appearance)
{
    struct material material = {.appearance = appearance};
    text_copy(material.name, sizeof material.name, name);
    parameter_defaults(&stage->solver->material_keys, material.values);
    return material;
}

void rules_reset(struct stage *stage)
{
    struct material_table *table = &stage->materials;
    parameter_defaults(&stage->solver->parameters, stage->parameters);
    table->items[MATERIAL_AIR] =
        new_material(stage, "air", (struct appearance){KIND_GAS, 0x0c0e14});
    table->items[MATERIAL_WALL] =
        new_material(stage, "wall", (struct appearance){KIND_FIXED, 0x80848c, 0.25F});
    table->count = FIRST_LIQUID;
    table->first_count = table->builtin_count = stage->solver->first_materials;
    table->tag_count = table->reaction_count = 0;
}

bool rules_check_complete(const struct stage *stage, struct error *error)
{
    return rules_find_material(stage, "water", error) >= 0;
}

int rules_find_material(const struct stage *stage, const char *name, struct error *error)
{
    int material = material_find(&stage->materials, name);
    if (material >= 0)
        return material;
    struct suggestion suggestion = {.word = name};
    for (int i = 0; i < stage->materials.count; i++)
        suggestion_offer(&suggestion, stage->materials.items[i].name);
    error_set(error, ERROR_INPUT, "no material \"%s\" in solver %s%s", name, stage->solver->name,
              suggestion_text(&suggestion));
    return -1;
}

bool rules_read_color(const char *text, uint32_t *color, struct error *error)
{
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || text[1 + digits])
        return FAIL_INPUT(error, "color cannot be \"%s\"; it takes #rrggbb", text);
    *color = (uint32_t)strtoul(text + 1, NULL, 16);
    if (digits == 3)
        *color = ((*color & 0xf00) << 8 | (*color & 0xf0) << 4 | (*color & 0xf)) * 0x11;
    return true;
}

static bool configure(struct stage *stage, struct error *error)
{
    return !stage->state || stage->solver->configure(stage->state, error);
}

static bool apply_set(struct stage *stage, const struct command *command, struct error *error)
{
    char owner[OWNER_SIZE];
    double before[PARAMETER_LIMIT];
    snprintf(owner, sizeof owner, "solver %s", stage->solver->name);
    memcpy(before, stage->parameters, sizeof before);
    if (!command_expect(command, 2, 2, error) ||
        !parameter_assign(&stage->solver->parameters, stage->parameters, command->words[0],
                          command->words[1], owner, error))
        return false;
    if (configure(stage, error))
        return true;
    memcpy(stage->parameters, before, sizeof before);
    return false;
}

static int find_or_add_tag(struct material_table *table, const char *name, struct error *error)
{
    int tag = material_find_tag(table, name);
    if (tag >= 0 || !text_check_name(name, error))
        return tag;
    if (table->tag_count == TAG_LIMIT) {
        error_set(error, ERROR_INPUT, "there is no room for the tag \"%s\"; the limit is %d", name,
                  TAG_LIMIT);
        return -1;
    }
    text_copy(table->tags[table->tag_count], NAME_SIZE, name);
    return table->tag_count++;
}

static bool read_tags(struct material_table *table, const char *text, uint64_t *tags,
                      struct error *error)
{
    char list[COMMAND_SIZE];
    char *rest = NULL;
    text_copy(list, sizeof list, text);
    *tags = 0;
    for (char *name = strtok_r(list, ",", &rest); name; name = strtok_r(NULL, ",", &rest)) {
        int tag = find_or_add_tag(table, name + (*name == '@'), error);
        if (tag < 0)
            return false;
        *tags |= UINT64_C(1) << tag;
    }
    return true;
}

static bool read_kind(const char *text, enum material_kind *kind, struct error *error)
{
    static const struct parameter key = {"kind", PARAMETER_CHOICE, .choices = material_kind_names};
    double value;
    if (!parameter_assign(&(struct parameter_table){&key, 1}, &value, key.name, text, "", error))
        return false;
    *kind = (enum material_kind)value;
    return true;
}

static bool read_appearance(const struct command *command, struct appearance *appearance,
                            struct error *error)
{
    const char *color = command_option(command, "color");
    const char *kind = command_option(command, "kind");
    double grain = appearance->grain;
    double glow = appearance->glow;
    if ((color && !rules_read_color(color, &appearance->color, error)) ||
        (kind && !read_kind(kind, &appearance->kind, error)) ||
        !command_number(command, "grain", 0, 1, &grain, error) ||
        !command_number(command, "glow", 0, 1, &glow, error))
        return false;
    appearance->grain = (float)grain;
    appearance->glow = (float)glow;
    return true;
}

static bool read_own_key(const struct stage *stage, struct command_option option,
                         struct material *material, struct error *error)
{
    const struct parameter_table *keys = &stage->solver->material_keys;
    if (parameter_find(keys, option.key) >= 0)
        return parameter_assign(keys, material->values, option.key, option.value, "", error);

    for (size_t i = 0; i < COUNT_OF(common_keys); i++)
        if (text_equal(common_keys[i], option.key))
            return true;

    struct suggestion suggestion = {.word = option.key};
    for (size_t i = 0; i < COUNT_OF(common_keys); i++)
        suggestion_offer(&suggestion, common_keys[i]);
    for (int i = 0; i < keys->count; i++)
        suggestion_offer(&suggestion, keys->items[i].name);
    return FAIL_INPUT(error, "materials have no key \"%s\" in solver %s%s", option.key,
                      stage->solver->name, suggestion_text(&suggestion));
}

static bool read_material(struct stage *stage, const struct command *command,
                          struct material *material, struct error *error)
{
    const char *like = command_option(command, "like");
    const char *group = command_option(command, "group");
    const char *about = command_option(command, "about");
    const char *tags = command_option(command, "tags");
    if (like) {
        int model = rules_find_material(stage, like, error);
        if (model < 0)
            return false;
        struct material copy = stage->materials.items[model];
        memcpy(copy.name, material->name, sizeof copy.name);
        *material = copy;
    }
    if (group)
        text_copy(material->group, sizeof material->group, group);
    if (about)
        text_copy(material->about, sizeof material->about, about);
    for (int i = 0; i < command->option_count; i++)
        if (!read_own_key(stage, command->options[i], material, error))
            return false;
    if (tags && !solver_has_reactions(stage->solver))
        return FAIL_INPUT(error, "materials have no tags in solver %s", stage->solver->name);
    return read_appearance(command, &material->appearance, error) &&
           (!tags || read_tags(&stage->materials, tags, &material->tags, error));
}

/* A new gas should rise and a new liquid flow like water, without being told their weight. */
static void guess_weight(const struct stage *stage, const struct command *command,
                         struct material *material)
{
    const struct material_table *table = &stage->materials;
    int key = parameter_find(&stage->solver->material_keys, "weight");
    if (key < 0 || command_option(command, "weight") || command_option(command, "like"))
        return;
    for (int i = table->count - 1; i >= FIRST_LIQUID; i--)
        if (table->items[i].appearance.kind == material->appearance.kind)
            material->values[key] = table->items[i].values[key];
}

static bool check_kind(const struct stage *stage, int number, const struct material *material,
                       struct error *error)
{
    enum material_kind kind = number == MATERIAL_AIR    ? KIND_GAS
                              : number == MATERIAL_WALL ? KIND_FIXED
                                                        : KIND_LIQUID;
    if (material->appearance.kind == kind ||
        (number >= FIRST_LIQUID && stage->solver->material_kinds >> material->appearance.kind & 1))
        return true;
    return FAIL_INPUT(error, "%s must be of kind %s in solver %s", material->name,
                      material_kind_names[kind], stage->solver->name);
}

static bool check_room(const struct stage *stage, const char *name, struct error *error)
{
    int count = stage->materials.count;
    if (count == stage->solver->material_limit && count == FIRST_LIQUID + 1)
        return FAIL_INPUT(error, "solver %s has one liquid, and no room for \"%s\"",
                          stage->solver->name, name);
    if (count == stage->solver->material_limit)
        return FAIL_INPUT(error, "there is no room for the material \"%s\"; the limit is %d", name,
                          count);
    return text_check_name(name, error);
}

static bool apply_material(struct stage *stage, const struct command *command, struct error *error)
{
    struct material_table *table = &stage->materials;
    if (!command_expect(command, 1, 1, error))
        return false;
    int count = table->count;
    int tag_count = table->tag_count;
    int number = material_find(table, command->words[0]);
    if (number < 0) {
        if (!check_room(stage, command->words[0], error))
            return false;
        enum material_kind kind =
            stage->solver->material_kinds >> KIND_POWDER & 1 ? KIND_POWDER : KIND_LIQUID;
        number = count;
        table->items[number] =
            new_material(stage, command->words[0], (struct appearance){kind, 0xc8c8c8, 0.3F});
    }

    struct material before = table->items[number];
    struct material material = before;
    if (read_material(stage, command, &material, error) &&
        check_kind(stage, number, &material, error)) {
        if (number == count)
            guess_weight(stage, command, &material);
        table->items[number] = material;
        table->count += number == count;
        if (configure(stage, error))
            return true;
    }
    table->items[number] = before;
    table->count = count;
    table->tag_count = tag_count;
    return false;
}

static bool read_reagent(const struct stage *stage, const char *word, struct reagent *reagent,
                         struct error *error)
{
    if (*word != '@') {
        *reagent = (struct reagent){REAGENT_MATERIAL, rules_find_material(stage, word, error)};
        return reagent->index >= 0;
    }
    *reagent = (struct reagent){REAGENT_TAG, material_find_tag(&stage->materials, word + 1)};
    if (reagent->index >= 0)
        return true;
    struct suggestion suggestion = {.word = word + 1};
    for (int tag = 0; tag < stage->materials.tag_count; tag++)
        suggestion_offer(&suggestion, stage->materials.tags[tag]);
    return FAIL_INPUT(error, "no material has the tag \"%s\"%s", word + 1,
                      suggestion_text(&suggestion));
}

static bool is_bound(const struct reaction *reaction, struct reagent product)
{
    for (int side = 0; side < 2; side++)
        if (reaction->from[side].type == REAGENT_TAG && reaction->from[side].index == product.index)
            return true;
    return product.type != REAGENT_TAG;
}

static bool read_reaction(const struct stage *stage, const struct command *command,
                          struct reaction *reaction, struct error *error)
{
    const struct parameter_table *keys = &stage->solver->reaction_keys;
    int sides = command->word_count / 2;
    if ((command->word_count != 3 && command->word_count != 5) ||
        (strcmp(command->words[sides], "->") != 0 && strcmp(command->words[sides], "→") != 0))
        return FAIL_INPUT(error, "react takes A B -> C D, or A -> C");

    for (int side = 0; side < sides; side++)
        if (!read_reagent(stage, command->words[side], &reaction->from[side], error))
            return false;
    for (int side = 0; side < sides; side++) {
        const char *word = command->words[sides + 1 + side];
        if (!read_reagent(stage, word, &reaction->to[side], error))
            return false;
        if (!is_bound(reaction, reaction->to[side]))
            return FAIL_INPUT(error, "%s stands on the right of -> but not on the left", word);
    }
    parameter_defaults(keys, reaction->values);
    for (int i = 0; i < command->option_count; i++)
        if (!parameter_assign(keys, reaction->values, command->options[i].key,
                              command->options[i].value, "a reaction", error))
            return false;
    return true;
}

static bool apply_react(struct stage *stage, const struct command *command, struct error *error)
{
    struct material_table *table = &stage->materials;
    struct reaction reaction = {0};
    if (!solver_has_reactions(stage->solver))
        return FAIL_INPUT(error, "solver %s has no reactions", stage->solver->name);
    if (table->reaction_count == REACTION_LIMIT)
        return FAIL_INPUT(error, "there is no room for a reaction; the limit is %d",
                          REACTION_LIMIT);
    if (!read_reaction(stage, command, &reaction, error))
        return false;
    table->reactions[table->reaction_count++] = reaction;
    if (configure(stage, error))
        return true;
    table->reaction_count--;
    return false;
}

bool rules_take(enum verb verb)
{
    return verb == VERB_SET || verb == VERB_MATERIAL || verb == VERB_REACT;
}

bool rules_apply(struct stage *stage, const struct command *command, struct error *error)
{
    if (command->verb == VERB_SET)
        return apply_set(stage, command, error);
    if (command->verb == VERB_MATERIAL)
        return apply_material(stage, command, error);
    return apply_react(stage, command, error);
}
