/* What the render thread hands to the main thread: the world as glyphs, and a copy of all that the
 * panels and tools need to know of it. */
#ifndef SILT_TUI_PICTURE_H
#define SILT_TUI_PICTURE_H

#include "render/glyph.h"
#include "render/render.h"
#include "runner/live.h"

enum { MINIMAP_COLUMNS = 24, MINIMAP_ROWS = 8 };

/* Starts zeroed. */
struct picture {
    struct framing framing;
    struct legend legend;
    struct glyph *glyphs;
    uint8_t *shown; /* the material of each pixel */

    struct framing minimap; /* with no width if there is none */
    struct glyph minimap_glyphs[MINIMAP_COLUMNS * MINIMAP_ROWS];

    /* As in struct world_frame. Of the statistics, only the numbers are kept. */
    struct simulation_summary summary;
    struct game_status game;
    struct material materials[MATERIAL_LIMIT];
    struct appearance appearances[MATERIAL_LIMIT];
    int material_count;
    struct record record;
    struct cell inspected;
    char scene[SCENE_NAME_SIZE];
    char bodies[BODY_LIMIT][NAME_SIZE];
    struct solid *solids;
    size_t solid_count;
    uint64_t opening;
    uint64_t messages_done;
    bool paused, slow, filming;
    double rate;

    struct error failure; /* if it has a kind, nothing else here is valid */
    struct {
        size_t glyphs, shown, solids;
    } capacity;
};

void picture_free(struct picture *picture);
bool picture_copy_facts(struct picture *picture, const struct world_frame *sight,
                        struct error *error);

/* The number of the material with this name, or -1. */
int picture_find_material(const struct picture *picture, const char *name);

/* The material that a pixel shows; air off the picture. It may be PIXEL_SHADED. */
int picture_material_at(const struct picture *picture, int x, int y);

/* The number of the body nearest to a cell and within `reach` cells of it, or -1. */
int picture_body_near(const struct picture *picture, const int cell[3], double reach);

/* Whether the scene moves this body along a path. */
bool picture_body_is_driven(const struct picture *picture, int body);

/* The middle of a body's parts, weighted by their size. */
void picture_body_centre(const struct picture *picture, int body, double centre[3]);

#endif
