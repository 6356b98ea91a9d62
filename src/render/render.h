/* Views to pixels, and the way back from a pixel to a cell. */
#ifndef SILT_RENDER_RENDER_H
#define SILT_RENDER_RENDER_H

#include "model/look.h"
#include "model/view.h"
#include "render/canvas.h"

/* A world, how it is to be shown, and the size of the picture. */
struct framing {
    struct extent extent;
    enum draw_style style;
    struct look look;
    int width, height; /* pixels */
    bool flat;         /* one shade a material, which costs a slow link fewer bytes */
    bool smooth; /* blended edges and finer shades, for a picture whose pixels are not seen one by
                    one */
};

enum { LEGEND_COLORS = 16 };

/* The ends of a colour map, for a caption. */
struct legend {
    const char *name; /* NULL if colour stands for material */
    const char *unit;
    double min, max;
    uint32_t colors[LEGEND_COLORS];
};

/* Scratch space, kept from frame to frame. */
struct renderer;

struct renderer *renderer_create(struct error *error);
void renderer_destroy(struct renderer *renderer);

/* The least view from which the picture can be drawn. */
struct view_request render_request(const struct framing *framing);

/* Draws the view, which may have been made for an earlier framing of the same world. */
bool render_view(struct renderer *renderer, const struct view *view, const struct framing *framing,
                 struct canvas *canvas, struct legend *legend, struct error *error);

/* The cell under a pixel; in 3D it lies in the current slice. Off the world the result is false,
 * and the cell lies outside it. */
bool render_cell_at(const struct framing *framing, int x, int y, int cell[3]);

/* The axis that the slice under a pixel cuts; linked slices each have their own. */
int render_depth_axis(const struct framing *framing, int x, int y);

/* The pixel at which a point, in cells, is shown. */
void render_pixel_at(const struct framing *framing, const double point[3], double pixel[2]);

/* Pixels to a cell; below 1 when the world is shown reduced. */
double render_scale(const struct framing *framing);

/* The size, in cells, of a picture that the whole world fills in this look and mode. */
void render_natural_size(const struct extent *extent, const struct look *look, int size[2]);

#endif
