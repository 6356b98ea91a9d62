#include "io/formats/camera.h"

#include "base/arithmetic.h"
#include "base/memory.h"

#include <math.h>

enum {
    DEFAULT_WIDTH = 480,       /* pixels across, at least, unless a scale is given */
    DEFAULT_SIDE_LIMIT = 4096, /* and at most; a larger world is shown reduced */
};

void camera_fit(const struct subject *subject, int scale, const int most[2], int size[2])
{
    render_natural_size(&subject->summary.extent, &subject->summary.look, size);
    double room = fmin((double)most[0] / size[0], (double)most[1] / size[1]);
    double factor = room < 1 ? room : fmin(scale, floor(room));
    for (int axis = 0; axis < 2; axis++)
        size[axis] = max_int(1, (int)lround(size[axis] * factor));
}

bool camera_measure(const struct subject *subject, int size[2], struct error *error)
{
    render_natural_size(&subject->summary.extent, &subject->summary.look, size);
    if (subject->options.scale == 0) {
        static const int most[2] = {DEFAULT_SIDE_LIMIT, DEFAULT_SIDE_LIMIT};
        camera_fit(subject, divide_up(DEFAULT_WIDTH, size[0]), most, size);
        return true;
    }
    double width = (double)size[0] * subject->options.scale;
    double height = (double)size[1] * subject->options.scale;
    if (fmax(width, height) > PICTURE_SIDE_LIMIT || width * height > PICTURE_PIXEL_LIMIT)
        return FAIL_INPUT(error,
                          "at --scale %d the picture is %.0fx%.0f; the limit is %d pixels in all "
                          "and %d along a side",
                          subject->options.scale, width, height, PICTURE_PIXEL_LIMIT,
                          PICTURE_SIDE_LIMIT);
    size[0] = (int)width;
    size[1] = (int)height;
    return memory_check(width * height * sizeof(struct pixel), "the picture", error);
}

bool camera_check(const struct subject *subject, struct error *error)
{
    int size[2];
    return camera_measure(subject, size, error);
}

bool camera_shoot(struct camera *camera, const struct subject *subject, const int size[2],
                  struct error *error)
{
    const struct simulation_summary *summary = &subject->summary;
    struct framing framing = {.extent = summary->extent,
                              .style = summary->solver->style,
                              .look = summary->look,
                              .width = size[0],
                              .height = size[1]};
    /* At one pixel to a cell, a pixel stays one material's colour, and the picture can be read
     * back. */
    framing.smooth = !camera->coarse && subject->options.scale != 1;
    struct view_request request = render_request(&framing);
    if (!camera->renderer)
        camera->renderer = renderer_create(error);
    return camera->renderer &&
           simulation_view(subject->simulation, &request, &camera->view, error) &&
           render_view(camera->renderer, &camera->view, &framing, &camera->canvas, NULL, error);
}

void camera_free(struct camera *camera)
{
    if (camera->renderer)
        renderer_destroy(camera->renderer);
    view_free(&camera->view);
    canvas_free(&camera->canvas);
}
