/* Rules back to the lines of a scene. */
#include "simulation/rules.h"

#include <string.h>

static void describe_tags(const struct material_table *table, uint64_t tags, struct buffer *out)
{
    const char *lead = " tags=";
    for (int tag = 0; tag < table->tag_count; tag++) {
        if ((tags >> tag) & 1) {
            buffer_print(out, "%s%s", lead, table->tags[tag]);
            lead = ",";
        }
    }
}

static void describe_material(const struct stage *stage, const struct material *material,
                              struct buffer *out)
{
    const struct appearance *appearance = &material->appearance;
    char grain[NUMBER_SIZE];
    char glow[NUMBER_SIZE];
    buffer_print(out, "material %s kind=%s color=#%06x grain=%s glow=%s group=\"%s\" about=\"%s\"",
                 material->name, material_kind_names[appearance->kind], (unsigned)appearance->color,
                 text_from_float(appearance->grain, grain), text_from_float(appearance->glow, glow),
                 material->group, material->about);
    describe_tags(&stage->materials, material->tags, out);
    parameter_describe(&stage->solver->material_keys, material->values, out);
    buffer_print(out, "\n");
}

static void describe_pair(const struct material_table *table, const struct reagent pair[2],
                          struct buffer *out)
{
    for (int side = 0; side < 2; side++) {
        if (pair[side].type == REAGENT_MATERIAL)
            buffer_print(out, " %s", table->items[pair[side].index].name);
        else if (pair[side].type == REAGENT_TAG)
            buffer_print(out, " @%s", table->tags[pair[side].index]);
    }
}

static void describe_reaction(const struct stage *stage, const struct reaction *reaction,
                              struct buffer *out)
{
    buffer_print(out, "react");
    describe_pair(&stage->materials, reaction->from, out);
    buffer_print(out, " ->");
    describe_pair(&stage->materials, reaction->to, out);
    parameter_describe(&stage->solver->reaction_keys, reaction->values, out);
    buffer_print(out, "\n");
}

static void describe_lines(const struct stage *stage, struct buffer *out)
{
    const struct parameter_table *parameters = &stage->solver->parameters;
    const struct material_table *table = &stage->materials;
    char text[PARAMETER_TEXT_SIZE];
    for (int i = 0; i < parameters->count; i++)
        buffer_print(out, "set %s %s\n", parameters->items[i].name,
                     parameter_format(&parameters->items[i], stage->parameters[i], text));

    for (int i = 0; i < table->count; i++)
        describe_material(stage, &table->items[i], out);
    for (int i = 0; i < table->reaction_count; i++)
        describe_reaction(stage, &table->reactions[i], out);
}

void rules_describe(const struct stage *stage, struct buffer *out)
{
    const struct material_table *table = &stage->materials;
    /* Air holds every tag for a moment. That keeps their order, and those that only reactions
     * still name. */
    if (table->tag_count > 0) {
        buffer_print(out, "material air");
        describe_tags(table, UINT64_MAX, out);
        buffer_print(out, "\nmaterial air tags=\n");
    }
    describe_lines(stage, out);
}

void rules_describe_changes(const struct stage *stage, struct buffer *out)
{
    struct error ignored;
    struct stage *plain = stage_create(stage->solver, &stage->extent, &ignored);
    struct buffer usual = {0};
    struct buffer present = {0};
    buffer_print(&usual, "\n");
    buffer_print(&present, "\n");
    if (plain)
        describe_lines(plain, &usual);
    describe_lines(stage, &present);
    out->failed = out->failed || !plain || usual.failed || present.failed;

    /* Each line is sought with the newlines on both sides of it. */
    for (const char *line = buffer_text(&present); !out->failed && line[1];) {
        size_t length = strcspn(line + 1, "\n") + 1;
        if (!memmem(usual.data, usual.size, line, length + 1))
            buffer_put(out, line + 1, length);
        line += length;
    }
    buffer_free(&usual);
    buffer_free(&present);
    stage_destroy(plain);
}
