#include "tui/studio.h"

#include "base/arithmetic.h"
#include "base/mailbox.h"
#include "base/memory.h"
#include "base/thread.h"
#include "tui/theme.h"

#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

/* The minimap's sides are at most this share of the picture's, and at least this many pixels. */
enum { MINIMAP_SHARE = 4, MINIMAP_LEAST = 4 };

struct studio {
    struct live *live;
    const struct wakeup_fd *work_wakeup, *picture_wakeup;
    pthread_t thread;
    atomic_bool stopping;
    struct mailbox shots, pictures;
    struct shot shot_slots[MAILBOX_SLOTS];
    struct picture picture_slots[MAILBOX_SLOTS];

    /* The rest belongs to the thread. */
    const struct shot *shot;
    const struct world_frame *sight;
    struct frame_request wish;
    struct framing framing;
    uint64_t drawn_opening; /* these two are of the last picture */
    struct extent drawn_extent;
    struct renderer *renderer, *minimap_renderer;
    struct canvas world; /* `sight` in `framing`, unless `stale` */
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

/* The look counts only until its order is done, and each change to it has a new order. */
bool shot_equal(const struct shot *a, const struct shot *b)
{
    return a->width == b->width && a->height == b->height && a->style.depth == b->style.depth &&
           a->style.unicode == b->style.unicode && a->flat == b->flat &&
           a->look_order == b->look_order && preview_equal(&a->preview, &b->preview) &&
           a->statistics == b->statistics && a->frame_rate == b->frame_rate &&
           memcmp(a->inspect, b->inspect, sizeof a->inspect) == 0;
}

static bool same_framing(const struct framing *a, const struct framing *b)
{
    return memcmp(&a->extent, &b->extent, sizeof a->extent) == 0 && a->style == b->style &&
           same_look(&a->look, &b->look) && a->width == b->width && a->height == b->height &&
           a->flat == b->flat;
}

static bool same_wish(const struct frame_request *a, const struct frame_request *b)
{
    return memcmp(&a->view, &b->view, sizeof a->view) == 0 &&
           memcmp(&a->overview, &b->overview, sizeof a->overview) == 0 &&
           memcmp(a->inspect, b->inspect, sizeof a->inspect) == 0 &&
           a->statistics == b->statistics && a->frame_rate == b->frame_rate;
}

static struct framing frame_world(const struct shot *shot, const struct world_frame *sight)
{
    return (struct framing){
        .extent = sight->summary.extent,
        .style = sight->summary.solver->style,
        .look = sight->messages_done < shot->look_order ? shot->look : sight->summary.look,
        .width = shot->width,
        .height = shot->height,
        .flat = shot->flat,
    };
}

/* A 2D world has a minimap while part of it is off the screen. */
static struct framing frame_minimap(const struct framing *world)
{
    const int *size = world->extent.size;
    double shown = render_scale(world);
    bool whole = size[0] * shown < world->width + 1 && size[1] * shown < world->height + 1;
    int width = min_int(MINIMAP_COLUMNS, world->width / MINIMAP_SHARE);
    int height = min_int(2 * MINIMAP_ROWS, world->height / MINIMAP_SHARE + 1) / 2 * 2;
    if (whole || world->extent.dimensions != 2 || min_int(width, height) < MINIMAP_LEAST)
        return (struct framing){0};

    double scale = fmin((double)width / size[0], (double)height / size[1]);
    struct framing minimap = {.extent = world->extent, .style = world->style, .flat = true};
    minimap.width = clamp_int((int)lround(size[0] * scale), MINIMAP_LEAST, width);
    minimap.height = clamp_int(2 * (int)lround(size[1] * scale / 2), MINIMAP_LEAST, height);
    parameter_defaults(&look_keys, minimap.look.values);
    return minimap;
}

static void renew_wish(struct studio *studio, const struct framing *minimap)
{
    const struct shot *shot = studio->shot;
    struct frame_request wish = {
        .view = render_request(&studio->framing),
        .statistics = shot->statistics,
        .frame_rate = shot->frame_rate,
    };
    if (minimap->width > 0)
        wish.overview = render_request(minimap);
    memcpy(wish.inspect, shot->inspect, sizeof wish.inspect);
    if (!same_wish(&wish, &studio->wish))
        live_request_frame(studio->live, &wish);
    studio->wish = wish;
}

/* Where a corner of the picture lies on the minimap. */
static void locate_corner(const struct picture *picture, int x, int y, int corner[2])
{
    int cell[3];
    double pixel[2];
    render_cell_at(&picture->framing, x, y, cell);
    render_pixel_at(&picture->minimap, (double[3]){cell[0] + 0.5, cell[1] + 0.5, 0.5}, pixel);
    corner[0] = clamp_int((int)pixel[0], 0, picture->minimap.width - 1);
    corner[1] = clamp_int((int)pixel[1], 0, picture->minimap.height - 1);
}

static bool draw_minimap(struct studio *studio, struct picture *picture, struct error *error)
{
    const struct view *overview = &studio->sight->overview;
    struct canvas *canvas = &studio->scratch;
    struct legend unused;
    if (!render_view(studio->minimap_renderer, overview, &picture->minimap, canvas, &unused, error))
        return false;

    int low[2], high[2];
    locate_corner(picture, 0, 0, low);
    locate_corner(picture, picture->framing.width - 1, picture->framing.height - 1, high);
    for (int y = low[1]; y <= high[1]; y++)
        for (int x = low[0]; x <= high[0]; x++)
            if (x == low[0] || x == high[0] || y == low[1] || y == high[1])
                pixel_tint(&canvas->pixels[y * canvas->width + x], THEME_BRIGHT, 0.6f);
    glyphs_from_canvas(canvas, overview->appearances, studio->shot->style, picture->minimap_glyphs);
    return true;
}

static bool draw_world(struct studio *studio, struct picture *picture, struct error *error)
{
    const struct framing *framing = &studio->framing;
    const struct view *view = &studio->sight->view;
    if (studio->stale &&
        !render_view(studio->renderer, view, framing, &studio->world, &studio->legend, error))
        return false;
    studio->stale = false;
    picture->legend = studio->legend;

    size_t count = (size_t)framing->width * (size_t)framing->height;
    struct canvas *canvas = &studio->scratch;
    if (!canvas_resize(canvas, framing->width, framing->height, error) ||
        !memory_grow(&picture->shown, &picture->capacity.shown, count, 1, error) ||
        !memory_grow(&picture->glyphs, &picture->capacity.glyphs, count / 2,
                     sizeof *picture->glyphs, error))
        return false;
    memcpy(canvas->pixels, studio->world.pixels, count * sizeof *canvas->pixels);
    for (size_t i = 0; i < count; i++)
        picture->shown[i] = canvas->pixels[i].material;
    if (!preview_draw(&studio->shot->preview, framing, &studio->cells, canvas, error))
        return false;
    glyphs_from_canvas(canvas, view->appearances, studio->shot->style, picture->glyphs);
    return true;
}

static bool draw(struct studio *studio, struct picture *picture, struct error *error)
{
    if (!picture_copy_facts(picture, studio->sight, error) || !draw_world(studio, picture, error))
        return false;
    if (studio->sight->overview.request.stride == 0)
        picture->minimap.width = 0;
    return picture->minimap.width == 0 || draw_minimap(studio, picture, error);
}

/* The first sights of another world were made for a wish about the last one, and would flash. */
static bool is_premature(const struct studio *studio)
{
    const struct world_frame *sight = studio->sight;
    bool is_new =
        sight->opening != studio->drawn_opening ||
        memcmp(&sight->summary.extent, &studio->drawn_extent, sizeof studio->drawn_extent) != 0;
    struct region wanted = studio->wish.view.region;
    struct region held = region_intersect(wanted, sight->view.request.region);
    return is_new && region_cells(&held) < region_cells(&wanted);
}

static void develop(struct studio *studio)
{
    struct framing framing = frame_world(studio->shot, studio->sight);
    if (!same_framing(&framing, &studio->framing)) {
        studio->framing = framing;
        studio->stale = true;
        studio->cells.valid = false;
    }
    struct picture *picture = mailbox_write_slot(&studio->pictures);
    picture->framing = framing;
    picture->minimap = frame_minimap(&framing);
    renew_wish(studio, &picture->minimap);

    if (is_premature(studio))
        return;
    studio->drawn_opening = studio->sight->opening;
    studio->drawn_extent = framing.extent;

    struct error error;
    picture->failure = draw(studio, picture, &error) ? (struct error){0} : error;
    mailbox_post(&studio->pictures);
    wakeup_fd_signal(studio->picture_wakeup);
}

static void *work(void *context)
{
    struct studio *studio = context;
    for (;;) {
        poll(&(struct pollfd){.fd = studio->work_wakeup->read_fd, .events = POLLIN}, 1, -1);
        wakeup_fd_clear(studio->work_wakeup);
        if (atomic_load(&studio->stopping))
            return NULL;
        const struct shot *shot = mailbox_take(&studio->shots);
        const struct world_frame *sight = live_take_frame(studio->live);
        if (shot)
            studio->shot = shot;
        if (sight) {
            studio->sight = sight;
            studio->stale = true;
        }
        if ((shot || sight) && studio->shot && studio->sight)
            develop(studio);
    }
}

static void destroy(struct studio *studio)
{
    for (int i = 0; i < MAILBOX_SLOTS; i++)
        picture_free(&studio->picture_slots[i]);
    renderer_destroy(studio->renderer);
    renderer_destroy(studio->minimap_renderer);
    canvas_free(&studio->world);
    canvas_free(&studio->scratch);
    cell_map_free(&studio->cells);
    free(studio);
}

struct studio *studio_start(struct live *live, const struct wakeup_fd *work_wakeup,
                            const struct wakeup_fd *picture_wakeup, struct error *error)
{
    struct studio *studio = memory_new(1, sizeof *studio, error);
    if (!studio)
        return NULL;
    studio->live = live;
    studio->work_wakeup = work_wakeup;
    studio->picture_wakeup = picture_wakeup;
    mailbox_init(&studio->shots, studio->shot_slots, sizeof *studio->shot_slots);
    mailbox_init(&studio->pictures, studio->picture_slots, sizeof *studio->picture_slots);
    studio->renderer = renderer_create(error);
    studio->minimap_renderer = renderer_create(error);
    if (studio->renderer && studio->minimap_renderer &&
        thread_start(&studio->thread, work, studio, error))
        return studio;
    destroy(studio);
    return NULL;
}

void studio_stop(struct studio *studio)
{
    if (!studio)
        return;
    atomic_store(&studio->stopping, true);
    wakeup_fd_signal(studio->work_wakeup);
    pthread_join(studio->thread, NULL);
    destroy(studio);
}

void studio_order(struct studio *studio, const struct shot *shot)
{
    *(struct shot *)mailbox_write_slot(&studio->shots) = *shot;
    mailbox_post(&studio->shots);
    wakeup_fd_signal(studio->work_wakeup);
}

const struct picture *studio_take(struct studio *studio)
{
    return mailbox_take(&studio->pictures);
}
