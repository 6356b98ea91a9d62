/* Paints shapes and spans into a stage: rolls the dice of `cover=`, heeds `only=`, and hands the
 * solver its spans in batches. */
#ifndef SILT_WORLD_PAINTER_H
#define SILT_WORLD_PAINTER_H

#include "model/cell.h"
#include "model/shape.h"
#include "scene/command.h"

struct stage;

enum { PAINTER_BATCH = 1024, ANY_MATERIAL = -1 };

struct brush {
    struct edit edit; /* without spans */
    double cover;     /* the chance that a cell is painted */
    uint64_t dice;
    int only; /* the one material that is replaced, or ANY_MATERIAL */
};

/* Replaces every cell by a full one of the material. */
struct brush brush_of(int material);

/* Reads the material, which is the first word, and the options that shapes and sources share. */
bool brush_read(const struct stage *stage, const struct command *command, struct brush *brush,
                struct error *error);

/* Reads vx=, vy= and vz=. */
bool brush_read_velocity(const struct command *command, int dimensions, double velocity[3],
                         struct error *error);

struct painter {
    struct stage *stage;
    struct brush brush;
    struct mass_balance *balance;
    struct error *error;
    bool failed;
    size_t count;
    struct span spans[PAINTER_BATCH];
};

void painter_begin(struct painter *painter, struct stage *stage, const struct brush *brush,
                   struct mass_balance *balance, struct error *error);

/* A span_sink, for spans inside the world. */
void painter_add(void *context, struct span span);

/* Paints what is still waiting. After that the brush may be changed and more added. */
bool painter_finish(struct painter *painter);

bool paint_shape(struct stage *stage, const struct brush *brush, const struct shape *shape,
                 struct mass_balance *balance, struct error *error);
bool paint_region(struct stage *stage, const struct brush *brush, const struct region *region,
                  struct mass_balance *balance, struct error *error);

/* Paints the cells of one material that faces join to `start`. */
bool paint_flood(struct stage *stage, const struct brush *brush, const int start[3],
                 struct mass_balance *balance, struct error *error);

#endif
