/* Reads a text picture: `#` is wall, white space is air, and all else is the main material. */
#include "io/picture_reader.h"

#include "base/arithmetic.h"
#include "scene/scene.h"

#include <string.h>

enum { ROWS_PER_LINE = 2, TAB_STOP = 8, ESCAPE = 0x1b };

/* Those up to CHAR_WALL are painted. */
enum char_class {
    CHAR_MATERIAL,
    CHAR_UPPER_HALF,
    CHAR_LOWER_HALF,
    CHAR_WALL,
    CHAR_SPACE,
    CHAR_TAB,
    CHAR_NEWLINE,
    CHAR_IGNORED
};

static const struct {
    uint32_t first, last;
    enum char_class class;
} classes[] = {
    {'#', '#', CHAR_WALL},
    {' ', ' ', CHAR_SPACE},
    {'\t', '\t', CHAR_TAB},
    {'\n', '\n', CHAR_NEWLINE},
    {'\r', '\r', CHAR_NEWLINE},
    {0xa0, 0xa0, CHAR_SPACE},       /* no-break space */
    {0x300, 0x36f, CHAR_IGNORED},   /* combining accents */
    {0x2000, 0x200a, CHAR_SPACE},   /* typographic spaces */
    {0x200b, 0x200d, CHAR_IGNORED}, /* zero-width characters */
    {0x2028, 0x2029, CHAR_NEWLINE},
    {0x202f, 0x202f, CHAR_SPACE}, /* narrow no-break space */
    {0x2580, 0x2580, CHAR_UPPER_HALF},
    {0x2584, 0x2584, CHAR_LOWER_HALF},
    {0x2800, 0x2800, CHAR_SPACE},   /* blank Braille pattern */
    {0x3000, 0x3000, CHAR_SPACE},   /* ideographic space */
    {0xfe00, 0xfe0f, CHAR_IGNORED}, /* variation selectors */
    {0xfeff, 0xfeff, CHAR_IGNORED}, /* byte-order mark */
};

/* Moves past the rest of a control sequence, such as the colours of toilet(1). */
static const char *skip_sequence(const char *text)
{
    for (text++; *text >= ' ' && *text <= '?';)
        text++;
    return text + (*text >= '@' && *text <= '~');
}

static enum char_class next_class(const char **text)
{
    uint32_t code = utf8_decode(text);
    if (code == '\r' && **text == '\n')
        return CHAR_IGNORED;
    if (code == ESCAPE && **text == '[')
        *text = skip_sequence(*text);
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (code >= classes[i].first && code <= classes[i].last)
            return classes[i].class;
    return utf8_is_control(code) ? CHAR_IGNORED : CHAR_MATERIAL;
}

static void paint_char(struct material_image *image, const struct import_options *options,
                       size_t column, size_t line, enum char_class class)
{
    uint8_t *upper = &image->cells[line * ROWS_PER_LINE * (size_t)image->width + column];
    bool is_whole = options->paper.mode == PAPER_NONE;
    int material = class == CHAR_WALL
                       ? MATERIAL_WALL
                       : material_find(image->materials, options->solver->main_material);
    if (is_whole || class != CHAR_LOWER_HALF)
        upper[0] = (uint8_t)material;
    if (is_whole || class != CHAR_UPPER_HALF)
        upper[image->width] = (uint8_t)material;
}

/* Measures the text in cells and, once the image has cells, paints them. */
static void scan(const char *text, const struct import_options *options,
                 struct material_image *image, size_t *width, size_t *height)
{
    size_t column = 0;
    size_t line = 0;
    *width = 0;
    while (*text) {
        enum char_class class = next_class(&text);
        if (image->cells && class <= CHAR_WALL)
            paint_char(image, options, column, line, class);
        if (class == CHAR_NEWLINE) {
            column = 0;
            line++;
        } else if (class != CHAR_IGNORED) {
            column += class == CHAR_TAB ? TAB_STOP - column % TAB_STOP : 1;
        }
        if (column > *width)
            *width = column;
    }
    *height = (line + (column > 0)) * ROWS_PER_LINE;
}

static bool read_decoded(const struct buffer *text, const struct import_options *options,
                         struct material_image *image, struct error *error)
{
    if (strlen(buffer_text(text)) != text->size)
        return FAIL_INPUT(error, "this is not text, a PNG picture or a snapshot");
    size_t width;
    size_t height;
    scan(buffer_text(text), options, image, &width, &height);
    if (!picture_check_size(width, height, options, error) ||
        !material_image_allocate(image, (int)width, (int)height, error))
        return false;
    scan(buffer_text(text), options, image, &width, &height);
    return true;
}

bool read_text_picture(const struct buffer *bytes, const struct import_options *options,
                       struct material_image *image, struct error *error)
{
    struct buffer text = {0};
    bool done = scene_decode(buffer_text(bytes), bytes->size, &text, error) &&
                read_decoded(&text, options, image, error);
    buffer_free(&text);
    return done;
}
