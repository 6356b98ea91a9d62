/* "-": the rendered view as text. A terminal gets it in colour and no larger than its window;
 * anything else gets the silhouette of all that is not air. */
#include "io/formats/offscreen.h"

#include "base/memory.h"
#include "render/color.h"
#include "render/glyph.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    PLAIN_SIDE_LIMIT = 512, /* pixels; a larger world is shown reduced */
    PROMPT_ROWS = 1,
    SGR_FOREGROUND = 38,
    SGR_BACKGROUND = 48,
};

/* A shaded pixel that is darker than this is taken for backdrop, such as the floor of a 3D box. */
#define MIN_FILLED_LUMA 0.25F

static enum color_depth depth_of(int fd)
{
    const char *term = getenv("TERM");
    const char *no_color = getenv("NO_COLOR");
    if (!isatty(fd) || !term || strcmp(term, "dumb") == 0 || (no_color && no_color[0]))
        return COLOR_DEPTH_NONE;
    const char *colors = getenv("COLORTERM");
    bool direct = colors && (strcmp(colors, "truecolor") == 0 || strcmp(colors, "24bit") == 0);
    return direct ? COLOR_DEPTH_TRUE : COLOR_DEPTH_256;
}

static bool choose_size(const struct format_input *input, int fd, int size[2], struct error *error)
{
    if (input->options.scale > 0)
        return offscreen_size(input, size, error);
    int max_size[2] = {PLAIN_SIDE_LIMIT, PLAIN_SIDE_LIMIT};
    struct winsize window;
    if (ioctl(fd, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 && window.ws_row > PROMPT_ROWS) {
        max_size[0] = window.ws_col;
        max_size[1] = 2 * (window.ws_row - PROMPT_ROWS);
    }
    offscreen_fit(input, 1, max_size, size);
    return true;
}

static bool is_filled(const struct canvas *canvas, int x, int y)
{
    if (y >= canvas->height)
        return false;
    const struct pixel *pixel = canvas_at(canvas, x, y);
    return pixel->material == PIXEL_SHADED ? color_luma(pixel->color) >= MIN_FILLED_LUMA
                                           : pixel->material != MATERIAL_AIR;
}

static void draw_silhouette(const struct canvas *canvas, struct glyph *glyphs)
{
    static const uint_least32_t blocks[] = U" ▀▄█";
    for (int y = 0; y < canvas->height; y += 2)
        for (int x = 0; x < canvas->width; x++)
            glyphs++->code = blocks[is_filled(canvas, x, y) + 2 * is_filled(canvas, x, y + 1)];
}

static void put_color(struct buffer *out, struct xterm_map *map, int layer, uint32_t rgb)
{
    uint32_t number = xterm_map_find(map, rgb);
    if (number >= XTERM_DIRECT)
        buffer_print(out, "\033[%d;2;%u;%u;%um", layer, number >> 16 & 0xff, number >> 8 & 0xff,
                     number & 0xff);
    else if (map->depth == COLOR_DEPTH_8)
        buffer_print(out, "\033[%um", (unsigned)layer - 8 + number);
    else
        buffer_print(out, "\033[%d;5;%um", layer, number);
}

static void put_row(struct buffer *out, struct xterm_map *map, const struct glyph *glyphs,
                    int width)
{
    bool colored = map->depth != COLOR_DEPTH_NONE;
    for (int x = 0; x < width; x++) {
        if (colored && (x == 0 || glyphs[x].foreground != glyphs[x - 1].foreground))
            put_color(out, map, SGR_FOREGROUND, glyphs[x].foreground);
        if (colored && (x == 0 || glyphs[x].background != glyphs[x - 1].background))
            put_color(out, map, SGR_BACKGROUND, glyphs[x].background);
        char bytes[4];
        buffer_put(out, bytes, utf8_encode(glyphs[x].code, bytes));
    }
    buffer_print(out, "%s\n", colored ? "\033[m" : "");
}

static bool put_picture(const struct offscreen *offscreen, struct glyph_style style,
                        struct atomic_file *file, struct error *error)
{
    size_t width = (size_t)offscreen->canvas.width;
    size_t rows = (size_t)(offscreen->canvas.height + 1) / 2;
    struct glyph *glyphs = memory_new(width * rows, sizeof *glyphs, error);
    struct xterm_map *map = memory_new(1, sizeof *map, error);
    bool done = glyphs && map;
    if (done) {
        xterm_map_reset(map, style.depth);
        if (style.depth == COLOR_DEPTH_NONE && style.unicode)
            draw_silhouette(&offscreen->canvas, glyphs);
        else
            glyphs_from_canvas(&offscreen->canvas, offscreen->view.appearances, style, glyphs);
    }
    for (size_t row = 0; done && row < rows; row++) {
        put_row(&file->bytes, map, glyphs + row * width, offscreen->canvas.width);
        atomic_file_flush_if_large(file);
    }
    free(map);
    free(glyphs);
    return done;
}

static bool write_text(const struct format_input *input, struct atomic_file *file,
                       struct error *error)
{
    struct offscreen offscreen = {.hard_edges = true};
    const struct output_options *options = &input->options;
    struct glyph_style style = {options->has_depth ? options->depth : depth_of(file->fd),
                                !options->ascii};
    int size[2];
    bool done = choose_size(input, file->fd, size, error) &&
                offscreen_draw(&offscreen, input, size, error) &&
                put_picture(&offscreen, style, file, error);
    offscreen_free(&offscreen);
    return done;
}

const struct format format_text = {.check = offscreen_check, .write = write_text};
