#include "tui/render_thread.h"

#include "base/arithmetic.h"
#include "base/mailbox.h"
#include "base/memory.h"
#include "base/thread.h"
#include "tui/theme.h"

#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

/* The minimap's sides are at most the picture's over this, and at least this many pixels. */
enum { MINIMAP_DIVISOR = 4, MINIMAP_MIN_PIXELS = 4 };

struct render_thread {
    struct live *live;
    const struct wakeup_fd *work_wakeup, *frame_wakeup;
    pthread_t handle;
    atomic_bool stopping;
    struct mailbox params_mailbox, frame_mailbox;
    struct render_params params_slots[MAILBOX_SLOTS];
    struct rendered_frame frame_slots[MAILBOX_SLOTS];

    /* The rest belongs to the thread. */
    const struct render_params *params;
    const struct world_frame *world;
    struct frame_request request;
    struct framing framing;
    uint64_t drawn_opening; /* these two are of the last rendered frame */
    struct extent drawn_extent;
    struct renderer *renderer, *minimap_renderer;
    struct canvas rendering; /* `world` in `framing`, unless `stale` */
    bool stale;
    struct legend legend;
    struct canvas scratch;
    struct cell_map cells;
};

static bool same_look(const struct look *a, const struct look *b)
{
    for (int key = 0; key < LOOK_KEY_COUNT; key++)
        if (a->values[key] != b->values[key])
            return false;
    return true;
}

/* The look counts only until its message is done, and each change to it has a new message. */
bool render_params_equal(const struct render_params *a, const struct render_params *b)
{
    return a->columns == b->columns && a->rows == b->rows && a->shape.width == b->shape.width &&
           a->shape.height == b->shape.height && a->style.depth == b->style.depth &&
           a->style.unicode == b->style.unicode && a->flat == b->flat &&
           a->look_message == b->look_message && preview_equal(&a->preview, &b->preview) &&
           a->statistics == b->statistics && a->frame_rate == b->frame_rate &&
           memcmp(a->inspect, b->inspect, sizeof a->inspect) == 0;
}

static bool same_framing(const struct framing *a, const struct framing *b)
{
    return memcmp(&a->extent, &b->extent, sizeof a->extent) == 0 && a->style == b->style &&
           same_look(&a->look, &b->look) && a->width == b->width && a->height == b->height &&
           a->flat == b->flat;
}

static bool same_request(const struct frame_request *a, const struct frame_request *b)
{
    return memcmp(&a->view, &b->view, sizeof a->view) == 0 &&
           memcmp(&a->overview, &b->overview, sizeof a->overview) == 0 &&
           memcmp(a->inspect, b->inspect, sizeof a->inspect) == 0 &&
           a->statistics == b->statistics && a->frame_rate == b->frame_rate;
}

static struct framing picture_framing(const struct render_params *params,
                                      const struct world_frame *world)
{
    return (struct framing){
        .extent = world->summary.extent,
        .style = world->summary.solver->style,
        .look = world->messages_done < params->look_message ? params->look : world->summary.look,
        .width = params->columns * params->shape.width,
        .height = params->rows * params->shape.height,
        .flat = params->flat,
    };
}

/* The most pixels along one side, in whole glyphs. */
static int minimap_side(int picture_pixels, int max_glyphs, int glyph_pixels)
{
    return glyph_pixels *
           min_int(max_glyphs, divide_up(picture_pixels / MINIMAP_DIVISOR, glyph_pixels));
}

/* A 2D world has a minimap while part of it is off the screen. */
static struct framing minimap_framing(const struct framing *world, struct glyph_shape shape)
{
    const int *size = world->extent.size;
    double shown = render_scale(world);
    bool whole = size[0] * shown < world->width + 1 && size[1] * shown < world->height + 1;
    int width = minimap_side(world->width, MINIMAP_COLUMNS, shape.width);
    int height = minimap_side(world->height, MINIMAP_ROWS, shape.height);
    if (whole || world->extent.dimensions != 2 || min_int(width, height) < MINIMAP_MIN_PIXELS)
        return (struct framing){0};

    double scale = fmin((double)width / size[0], (double)height / size[1]);
    struct framing minimap = {.extent = world->extent, .style = world->style, .flat = true};
    minimap.width = clamp_int(shape.width * (int)lround(size[0] * scale / shape.width),
                              MINIMAP_MIN_PIXELS, width);
    minimap.height = clamp_int(shape.height * (int)lround(size[1] * scale / shape.height),
                               MINIMAP_MIN_PIXELS, height);
    parameter_defaults(&look_keys, minimap.look.values);
    return minimap;
}

static void update_request(struct render_thread *thread, const struct framing *minimap)
{
    const struct render_params *params = thread->params;
    struct frame_request request = {
        .view = render_request(&thread->framing),
        .statistics = params->statistics,
        .frame_rate = params->frame_rate,
    };
    if (minimap->width > 0)
        request.overview = render_request(minimap);
    memcpy(request.inspect, params->inspect, sizeof request.inspect);
    if (!same_request(&request, &thread->request))
        live_request_frame(thread->live, &request);
    thread->request = request;
}

/* Where a corner of the picture lies on the minimap. */
static void locate_corner(const struct rendered_frame *frame, int x, int y, int corner[2])
{
    int cell[3];
    double pixel[2];
    render_cell_at(&frame->framing, x, y, cell);
    render_pixel_at(&frame->minimap, (double[3]){cell[0] + 0.5, cell[1] + 0.5, 0.5}, pixel);
    corner[0] = clamp_int((int)pixel[0], 0, frame->minimap.width - 1);
    corner[1] = clamp_int((int)pixel[1], 0, frame->minimap.height - 1);
}

static bool draw_minimap(struct render_thread *thread, struct rendered_frame *frame,
                         struct error *error)
{
    const struct view *overview = &thread->world->overview;
    struct canvas *canvas = &thread->scratch;
    struct legend unused;
    if (!render_view(thread->minimap_renderer, overview, &frame->minimap, canvas, &unused, error))
        return false;

    int low[2], high[2];
    locate_corner(frame, 0, 0, low);
    locate_corner(frame, frame->framing.width - 1, frame->framing.height - 1, high);
    for (int y = low[1]; y <= high[1]; y++)
        for (int x = low[0]; x <= high[0]; x++)
            if (x == low[0] || x == high[0] || y == low[1] || y == high[1])
                pixel_tint(&canvas->pixels[y * canvas->width + x], THEME_BRIGHT, 0.6f);
    glyphs_from_canvas(canvas, overview->appearances, thread->params->style, frame->minimap_glyphs);
    return true;
}

static bool draw_world(struct render_thread *thread, struct rendered_frame *frame,
                       struct error *error)
{
    const struct framing *framing = &thread->framing;
    const struct view *view = &thread->world->view;
    if (thread->stale &&
        !render_view(thread->renderer, view, framing, &thread->rendering, &thread->legend, error))
        return false;
    thread->stale = false;
    frame->legend = thread->legend;

    size_t count = (size_t)framing->width * (size_t)framing->height;
    struct canvas *canvas = &thread->scratch;
    if (!canvas_resize(canvas, framing->width, framing->height, error) ||
        !memory_grow(&frame->pixel_materials, &frame->capacity.pixel_materials, count, 1, error) ||
        !memory_grow(&frame->glyphs, &frame->capacity.glyphs,
                     (size_t)frame->columns * (size_t)frame->rows, sizeof *frame->glyphs, error))
        return false;
    memcpy(canvas->pixels, thread->rendering.pixels, count * sizeof *canvas->pixels);
    for (size_t i = 0; i < count; i++)
        frame->pixel_materials[i] = canvas->pixels[i].material;
    if (!preview_draw(&thread->params->preview, framing, &thread->cells, canvas, error))
        return false;
    glyphs_from_canvas(canvas, view->appearances, thread->params->style, frame->glyphs);
    return true;
}

static bool draw(struct render_thread *thread, struct rendered_frame *frame, struct error *error)
{
    if (!rendered_frame_copy_world(frame, thread->world, error) ||
        !draw_world(thread, frame, error))
        return false;
    if (thread->world->overview.request.stride == 0)
        frame->minimap.width = 0;
    return frame->minimap.width == 0 || draw_minimap(thread, frame, error);
}

/* The first frames of a new world answer a request about the last one, and would flash. */
static bool is_premature(const struct render_thread *thread)
{
    const struct world_frame *world = thread->world;
    bool is_new =
        world->opening != thread->drawn_opening ||
        memcmp(&world->summary.extent, &thread->drawn_extent, sizeof thread->drawn_extent) != 0;
    struct region wanted = thread->request.view.region;
    struct region held = region_intersect(wanted, world->view.request.region);
    return is_new && region_cells(&held) < region_cells(&wanted);
}

static void render(struct render_thread *thread)
{
    const struct render_params *params = thread->params;
    struct framing framing = picture_framing(params, thread->world);
    if (!same_framing(&framing, &thread->framing)) {
        thread->framing = framing;
        thread->stale = true;
        thread->cells.valid = false;
    }
    struct rendered_frame *frame = mailbox_write_slot(&thread->frame_mailbox);
    frame->framing = framing;
    frame->columns = params->columns;
    frame->rows = params->rows;
    frame->minimap = minimap_framing(&framing, params->shape);
    frame->minimap_columns = divide_up(frame->minimap.width, params->shape.width);
    frame->minimap_rows = divide_up(frame->minimap.height, params->shape.height);
    update_request(thread, &frame->minimap);

    if (is_premature(thread))
        return;
    thread->drawn_opening = thread->world->opening;
    thread->drawn_extent = framing.extent;

    struct error error;
    frame->failure = draw(thread, frame, &error) ? (struct error){0} : error;
    mailbox_post(&thread->frame_mailbox);
    wakeup_fd_signal(thread->frame_wakeup);
}

static void *run(void *context)
{
    struct render_thread *thread = context;
    for (;;) {
        poll(&(struct pollfd){.fd = thread->work_wakeup->read_fd, .events = POLLIN}, 1, -1);
        wakeup_fd_clear(thread->work_wakeup);
        if (atomic_load(&thread->stopping))
            return NULL;
        const struct render_params *params = mailbox_take(&thread->params_mailbox);
        const struct world_frame *world = live_take_frame(thread->live);
        if (params)
            thread->params = params;
        if (world) {
            thread->world = world;
            thread->stale = true;
        }
        if ((params || world) && thread->params && thread->world)
            render(thread);
    }
}

static void destroy(struct render_thread *thread)
{
    for (int i = 0; i < MAILBOX_SLOTS; i++)
        rendered_frame_free(&thread->frame_slots[i]);
    renderer_destroy(thread->renderer);
    renderer_destroy(thread->minimap_renderer);
    canvas_free(&thread->rendering);
    canvas_free(&thread->scratch);
    cell_map_free(&thread->cells);
    free(thread);
}

struct render_thread *render_thread_start(struct live *live, const struct wakeup_fd *work_wakeup,
                                          const struct wakeup_fd *frame_wakeup, struct error *error)
{
    struct render_thread *thread = memory_new(1, sizeof *thread, error);
    if (!thread)
        return NULL;
    thread->live = live;
    thread->work_wakeup = work_wakeup;
    thread->frame_wakeup = frame_wakeup;
    mailbox_init(&thread->params_mailbox, thread->params_slots, sizeof *thread->params_slots);
    mailbox_init(&thread->frame_mailbox, thread->frame_slots, sizeof *thread->frame_slots);
    thread->renderer = renderer_create(error);
    thread->minimap_renderer = renderer_create(error);
    if (thread->renderer && thread->minimap_renderer &&
        thread_start(&thread->handle, run, thread, error))
        return thread;
    destroy(thread);
    return NULL;
}

void render_thread_stop(struct render_thread *thread)
{
    if (!thread)
        return;
    atomic_store(&thread->stopping, true);
    wakeup_fd_signal(thread->work_wakeup);
    pthread_join(thread->handle, NULL);
    destroy(thread);
}

void render_thread_set_params(struct render_thread *thread, const struct render_params *params)
{
    *(struct render_params *)mailbox_write_slot(&thread->params_mailbox) = *params;
    mailbox_post(&thread->params_mailbox);
    wakeup_fd_signal(thread->work_wakeup);
}

const struct rendered_frame *render_thread_take(struct render_thread *thread)
{
    return mailbox_take(&thread->frame_mailbox);
}
