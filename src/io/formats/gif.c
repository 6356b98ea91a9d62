/* .gif: the rendered view as a loop that runs at the speed of `play`. A frame holds only the pixels
 * that changed, with a palette of its own, so what lies still neither flickers nor costs bytes. */
#include "io/formats/format.h"

#include "config.h"

#ifdef HAVE_GIF

#include "base/memory.h"
#include "io/formats/camera.h"
#include "io/formats/quantise.h"

#include <cgif.h>
#include <math.h>
#include <stdlib.h>

/* Delays are in ticks. Browsers stretch any below the least, so closer frames are left out. */
enum { TICKS_PER_SECOND = 100, LEAST_DELAY = 2, MOST_DELAY = UINT16_MAX };

/* Of each frame under `speed max`, which sets no pace. */
enum { UNPACED_DELAY = 4 };

/* The camera's picture waits to be written until the next one tells how long it lasts. */
struct film {
    struct atomic_file *file;
    CGIF *gif;
    struct camera camera;
    int size[2];
    bool waiting;
    uint64_t step;     /* of the waiting picture */
    double behind;     /* ticks that have passed and belong to no written frame yet */
    double last_ticks; /* how long the waiting picture lasts if it is the last */

    uint32_t *shown;   /* the picture so far */
    uint32_t *changes; /* scratch */
    uint8_t *entries;  /* scratch */
};

static size_t pixel_count(const struct film *film)
{
    return (size_t)film->size[0] * (size_t)film->size[1];
}

/* The file remembers a failure, and explains it better than cgif could. */
static int take_bytes(void *file, const uint8_t *bytes, size_t size)
{
    buffer_put(&((struct atomic_file *)file)->bytes, bytes, size);
    atomic_file_flush_if_large(file);
    return 0;
}

static bool fail_encoding(struct error *error)
{
    return FAIL_RUNTIME(error, "out of memory while making a GIF");
}

static bool write_waiting(struct film *film, double ticks, struct error *error)
{
    size_t count = pixel_count(film);
    for (size_t i = 0; i < count; i++) {
        uint32_t color = pixel_blend(film->camera.canvas.pixels[i]);
        film->changes[i] = color == film->shown[i] ? QUANTISE_SKIP : color;
        film->shown[i] = color;
    }
    struct quantised palette;
    if (!quantise(film->changes, count, film->entries, &palette, error))
        return false;
    CGIF_FrameConfig frame = {
        .pLocalPalette = &palette.colors[0][0],
        .numLocalPaletteEntries = (uint16_t)palette.count,
        .pImageData = film->entries,
        .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE | CGIF_FRAME_ATTR_HAS_SET_TRANS,
        .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW,
        .delay = (uint16_t)fmin(fmax(round(ticks), LEAST_DELAY), MOST_DELAY),
    };
    film->waiting = false;
    return (cgif_addframe(film->gif, &frame) == CGIF_OK || fail_encoding(error)) &&
           atomic_file_check(film->file, error);
}

static bool add_frame(void *context, const struct subject *subject, struct error *error)
{
    struct film *film = context;
    double ticks_per_step = isinf(subject->summary.speed)
                                ? UNPACED_DELAY / (double)subject->options.every
                                : TICKS_PER_SECOND / subject->summary.speed;
    uint64_t step = subject->summary.step;
    film->last_ticks = (double)subject->options.every * ticks_per_step;
    if (film->waiting) /* the count of steps falls when `play` restarts the scene */
        film->behind +=
            step >= film->step ? (double)(step - film->step) * ticks_per_step : film->last_ticks;
    film->step = step;

    double ticks = round(film->behind);
    if (ticks >= LEAST_DELAY) {
        film->behind -= ticks;
        if (!write_waiting(film, ticks, error))
            return false;
    }
    film->waiting = camera_shoot(&film->camera, subject, film->size, error);
    return film->waiting;
}

static bool end_film(void *context, struct error *error)
{
    struct film *film = context;
    bool done = !film->waiting || write_waiting(film, film->behind + film->last_ticks, error);
    if (film->gif && cgif_close(film->gif) != CGIF_OK && done)
        done = fail_encoding(error);
    camera_free(&film->camera);
    free(film->shown);
    free(film->changes);
    free(film->entries);
    free(film);
    return done;
}

static bool start(struct film *film, struct error *error)
{
    size_t count = pixel_count(film);
    film->shown = memory_new(count, sizeof *film->shown, error);
    film->changes = memory_new(count, sizeof *film->changes, error);
    film->entries = memory_new(count, sizeof *film->entries, error);
    if (!film->shown || !film->changes || !film->entries)
        return false;
    for (size_t i = 0; i < count; i++)
        film->shown[i] = QUANTISE_SKIP;
    CGIF_Config config = {
        .attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
        .width = (uint16_t)film->size[0],
        .height = (uint16_t)film->size[1],
        .numLoops = CGIF_INFINITE_LOOP,
        .pWriteFn = take_bytes,
        .pContext = film->file,
    };
    film->gif = cgif_newgif(&config);
    return film->gif || fail_encoding(error);
}

static void *begin_film(const struct subject *subject, struct atomic_file *file,
                        struct error *error)
{
    struct film *film = memory_new(1, sizeof *film, error);
    if (!film)
        return NULL;
    film->file = file;
    if (camera_measure(subject, film->size, error) && start(film, error))
        return film;
    end_film(film, error);
    return NULL;
}

static const struct film_operations operations = {begin_film, add_frame, end_film};

const struct format format_gif = {.name = "gif", .check = camera_check, .film = &operations};

#else

const struct format format_gif = {.name = "gif", .library = "cgif"};

#endif
