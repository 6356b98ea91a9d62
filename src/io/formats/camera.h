/* Takes pictures of a world, as its `view` command asks and as the terminal would show it. */
#ifndef SILT_IO_FORMATS_CAMERA_H
#define SILT_IO_FORMATS_CAMERA_H

#include "io/formats/format.h"
#include "render/render.h"

enum {
    PICTURE_SIDE_LIMIT = 65535, /* as in GIF */
    PICTURE_PIXEL_LIMIT = 8192 * 8192,
};

/* Starts zeroed but for `coarse`, and keeps its memory from one picture to the next. */
struct camera {
    bool coarse;          /* never blend edges, because the pixels will be seen one by one */
    struct canvas canvas; /* the last picture */
    struct view view;
    struct renderer *renderer;
};

/* The pixels of a picture at the subject's scale; refuses more than the limits. */
bool camera_measure(const struct subject *subject, int size[2], struct error *error);
bool camera_check(const struct subject *subject, struct error *error);

/* The pixels of a picture at `scale`, or reduced to fit within `most`. */
void camera_fit(const struct subject *subject, int scale, const int most[2], int size[2]);

bool camera_shoot(struct camera *camera, const struct subject *subject, const int size[2],
                  struct error *error);
void camera_free(struct camera *camera);

#endif
