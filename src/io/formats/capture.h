/* Renders a world off screen, as its `view` command asks, for the formats that hold pictures. */
#ifndef SILT_IO_FORMATS_CAPTURE_H
#define SILT_IO_FORMATS_CAPTURE_H

#include "io/formats/format.h"
#include "render/render.h"

enum {
    PICTURE_SIDE_LIMIT = 65535, /* as in GIF */
    PICTURE_PIXEL_LIMIT = 8192 * 8192,
};

/* Starts zeroed but for `hard_edges`, and keeps its memory from one picture to the next. */
struct capture {
    bool hard_edges;      /* no antialiasing, because the pixels will be seen one by one */
    struct canvas canvas; /* the last picture */
    struct view view;
    struct renderer *renderer;
};

/* The pixels of a picture at the scale that the options give; refuses more than the limits. */
bool capture_size(const struct format_input *input, int size[2], struct error *error);
bool capture_check(const struct format_input *input, struct error *error);

/* The pixels of a picture at `scale`, or reduced to fit within `max_size`. */
void capture_fit(const struct format_input *input, int scale, const int max_size[2], int size[2]);

bool capture_draw(struct capture *capture, const struct format_input *input, const int size[2],
                  struct error *error);
void capture_free(struct capture *capture);

#endif
