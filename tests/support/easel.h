/* A world made by hand, with no solver, and its picture: for tests of the renderer. */
#ifndef SILT_TESTS_SUPPORT_EASEL_H
#define SILT_TESTS_SUPPORT_EASEL_H

#include "render/render.h"

/* The materials after air and wall. */
enum { WATER = 2, OIL, SAND, SALT, STEAM, FIRE, METAL, EASEL_MATERIAL_COUNT };

enum { EASEL_ITEM_LIMIT = 4 };

/* A test may change anything here between pictures. */
struct easel {
    struct framing framing;
    struct cell *cells;
    struct particle *particles;
    size_t particle_count;
    struct posed_part parts[EASEL_ITEM_LIMIT];
    int part_count;
    struct marker markers[EASEL_ITEM_LIMIT];
    int marker_count;

    struct view view;
    struct renderer *renderer;
    struct canvas canvas;
    struct legend legend;
};

/* A depth of 1 makes a 2D world. */
struct easel *easel_open(enum draw_style style, int width, int height, int depth);
void easel_close(struct easel *easel);

struct cell *easel_cell(const struct easel *easel, int x, int y, int z);
void easel_fill(struct easel *easel, struct region region, int material, double amount);

/* Fills a rectangle of a 2D world; a liquid in a world of particles gets one in each cell. */
void easel_box(struct easel *easel, int material, int x, int y, int width, int height);

/* Sets a key of the `view` command. */
void easel_look(struct easel *easel, const char *key, const char *value);

/* Makes the view that a picture of this size asks for, and draws it. */
void easel_draw(struct easel *easel, int width, int height);

/* Draws the last view again, under whatever the framing now is. */
void easel_redraw(struct easel *easel);

/* The pixel that shows a point, in cells. */
struct pixel easel_pixel(const struct easel *easel, double x, double y, double z);

/* The area, in pixels, that shows a material. */
double easel_area(const struct easel *easel, int material);
uint64_t easel_hash(const struct easel *easel);

#endif
