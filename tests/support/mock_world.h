/* A world with no solver, whose cells a test sets itself, and its picture: for tests of the
 * renderer. */
#ifndef SILT_TESTS_SUPPORT_MOCK_WORLD_H
#define SILT_TESTS_SUPPORT_MOCK_WORLD_H

#include "render/render.h"

/* The materials after air and wall. */
enum { WATER = 2, OIL, SAND, SALT, STEAM, FIRE, METAL, MOCK_MATERIAL_COUNT };

enum { MOCK_ITEM_LIMIT = 4 };

/* Its fields are `pressure` and `velocity`. A particle's pressure is its value[0]. */
struct mock_cell {
    uint8_t material;
    double amount;
    float pressure;
    float velocity[3];
};

/* A test may change anything here between pictures. */
struct mock_world {
    struct framing framing;
    struct mock_cell *cells;
    struct particle *particles;
    size_t particle_count;
    struct posed_part parts[MOCK_ITEM_LIMIT];
    int part_count;
    struct marker markers[MOCK_ITEM_LIMIT];
    int marker_count;

    struct view view;
    struct renderer *renderer;
    struct canvas canvas;
    struct legend legend;
};

/* A depth of 1 makes a 2D world. */
struct mock_world *mock_world_open(enum draw_style style, int width, int height, int depth);
void mock_world_close(struct mock_world *world);

struct mock_cell *mock_world_cell(const struct mock_world *world, int x, int y, int z);
void mock_world_fill(struct mock_world *world, struct region region, int material, double amount);

/* Fills a rectangle of a 2D world; a liquid in a world of particles gets one in each cell. */
void mock_world_box(struct mock_world *world, int material, int x, int y, int width, int height);

/* Sets a key of the `view` command. */
void mock_world_look(struct mock_world *world, const char *key, const char *value);

/* Makes the view that a picture of this size asks for, and draws it. */
void mock_world_draw(struct mock_world *world, int width, int height);

/* Draws the last view again, under whatever the framing now is. */
void mock_world_redraw(struct mock_world *world);

/* The pixel that shows a point, in cells. */
struct pixel mock_world_pixel(const struct mock_world *world, double x, double y, double z);

/* The area, in pixels, that shows a material. */
double mock_world_area(const struct mock_world *world, int material);
uint64_t mock_world_hash(const struct mock_world *world);

#endif
