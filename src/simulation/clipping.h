/* A copy of the matter in a region, which any stage can take: the clipboard, and the way from one
 * solver to another. */
#ifndef SILT_WORLD_CLIPPING_H
#define SILT_WORLD_CLIPPING_H

#include "simulation/stage.h"

/* Equal cells in a row, placed from the corner of the region. */
struct clipping_run {
    struct span span;
    int material;
    double amount;
};

/* Starts zeroed. */
struct clipping {
    struct clipping_run *runs;
    size_t count;
    size_t capacity;
    int material_count;
    char names[MATERIAL_LIMIT][NAME_SIZE];
    enum material_kind kinds[MATERIAL_LIMIT];
};

void clipping_free(struct clipping *clipping);
bool clipping_copy(struct clipping *clipping, const struct stage *stage,
                   const struct region *region, struct error *error);

/* Paints the matter, but not the air, with its corner at `corner`; each layer is repeated `depth`
 * times along z. */
bool clipping_paste(const struct clipping *clipping, struct stage *stage, const int corner[3],
                    int depth, struct mass_balance *balance, struct error *error);

/* What a stage has for a copied material: the same by name; or wall for what is fixed, water for a
 * liquid and air for the rest. */
int clipping_translate(const struct clipping *clipping, int material, const struct stage *stage);

void clipping_save(const struct clipping *clipping, struct buffer *out);
bool clipping_load(struct clipping *clipping, struct reader *in, struct error *error);

#endif
