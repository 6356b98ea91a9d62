/* Paints shapes and spans with a brush: picks the cells that `cover=` and `only=` allow, and hands
 * them to the solver in batches. */
#ifndef SILT_WORLD_PAINT_H
#define SILT_WORLD_PAINT_H

#include "model/shape.h"
#include "world/instance.h"

enum { PAINT_BATCH_SIZE = 1024 };

struct paint_batch {
    const struct solver_instance *instance;
    struct brush brush;
    struct mass_balance *balance;
    struct error *error;
    bool failed;
    size_t count;
    struct span spans[PAINT_BATCH_SIZE];
};

void paint_begin(struct paint_batch *batch, const struct solver_instance *instance,
                 const struct brush *brush, struct mass_balance *balance, struct error *error);

/* A span_sink for a batch. The span lies inside the world. */
void paint_add(void *context, struct span span);

/* Paints what is waiting. After that the brush may be changed and more added. */
bool paint_flush(struct paint_batch *batch);

/* Both clip to the world. */
bool paint_shape(const struct solver_instance *instance, const struct brush *brush,
                 const struct shape *shape, struct mass_balance *balance, struct error *error);
bool paint_region(const struct solver_instance *instance, const struct brush *brush,
                  const struct region *region, struct mass_balance *balance, struct error *error);

#endif
