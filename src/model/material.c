#include "model/material.h"

const char *const material_kind_names[] = {"gas", "liquid", "powder", "fixed", NULL};

int material_find(const struct material_table *table, const char *name)
{
    for (int i = 0; i < table->count; i++)
        if (text_equal(table->items[i].name, name))
            return i;
    return -1;
}

int material_find_tag(const struct material_table *table, const char *name)
{
    for (int i = 0; i < table->tag_count; i++)
        if (text_equal(table->tags[i], name))
            return i;
    return -1;
}

bool reagent_matches(struct reagent reagent, const struct material_table *table, int material)
{
    if (reagent.type == REAGENT_TAG)
        return (table->items[material].tags >> reagent.index) & 1;
    return reagent.type == REAGENT_MATERIAL && reagent.index == material;
}
