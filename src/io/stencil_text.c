/* Reads a text picture: `#` is wall, white space is air, and all else is the main material. */
#include "io/stencil.h"

#include "base/memory.h"
#include "scene/scene.h"

#include <string.h>

enum { ROWS_PER_LINE = 2, TAB_STOP = 8, ESCAPE = 0x1b };

enum mark { MARK_INK, MARK_WALL, MARK_SPACE, MARK_TAB, MARK_NEWLINE, MARK_NOTHING };

static const struct {
    uint32_t first, last;
    enum mark mark;
} marks[] = {
    {'#', '#', MARK_WALL},          {' ', ' ', MARK_SPACE},
    {'\t', '\t', MARK_TAB},         {'\n', '\n', MARK_NEWLINE},
    {'\r', '\r', MARK_NEWLINE},     {0xa0, 0xa0, MARK_SPACE},     /* no-break space */
    {0x300, 0x36f, MARK_NOTHING},                                 /* combining accents */
    {0x2000, 0x200a, MARK_SPACE},                                 /* typographic spaces */
    {0x200b, 0x200d, MARK_NOTHING},                               /* zero-width characters */
    {0x2028, 0x2029, MARK_NEWLINE}, {0x202f, 0x202f, MARK_SPACE}, /* narrow no-break space */
    {0x2800, 0x2800, MARK_SPACE},                                 /* blank Braille pattern */
    {0x3000, 0x3000, MARK_SPACE},                                 /* ideographic space */
    {0xfe00, 0xfe0f, MARK_NOTHING},                               /* variation selectors */
    {0xfeff, 0xfeff, MARK_NOTHING},                               /* byte-order mark */
};

/* Moves past the rest of a control sequence, such as the colours of toilet(1). */
static const char *skip_sequence(const char *text)
{
    for (text++; *text >= ' ' && *text <= '?';)
        text++;
    return text + (*text >= '@' && *text <= '~');
}

static enum mark next_mark(const char **text)
{
    uint32_t code = text_decode(text);
    if (code == '\r' && **text == '\n')
        return MARK_NOTHING;
    if (code == ESCAPE && **text == '[')
        *text = skip_sequence(*text);
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (code >= marks[i].first && code <= marks[i].last)
            return marks[i].mark;
    return text_is_control(code) ? MARK_NOTHING : MARK_INK;
}

static void stamp(struct stencil *stencil, size_t column, size_t line, int material)
{
    for (size_t row = line * ROWS_PER_LINE; row < (line + 1) * ROWS_PER_LINE; row++)
        stencil->cells[row * (size_t)stencil->width + column] = (uint8_t)material;
}

/* Measures the text in cells and, once the stencil has cells, paints them. */
static void walk(const char *text, struct stencil *stencil, size_t *width, size_t *height)
{
    size_t column = 0;
    size_t line = 0;
    *width = 0;
    while (*text) {
        enum mark mark = next_mark(&text);
        if (stencil->cells && (mark == MARK_INK || mark == MARK_WALL))
            stamp(stencil, column, line, mark == MARK_INK ? stencil->main_material : MATERIAL_WALL);
        if (mark == MARK_NEWLINE) {
            column = 0;
            line++;
        } else if (mark != MARK_NOTHING) {
            column += mark == MARK_TAB ? TAB_STOP - column % TAB_STOP : 1;
        }
        if (column > *width)
            *width = column;
    }
    *height = (line + (column > 0)) * ROWS_PER_LINE;
}

static bool read_decoded(struct stencil *stencil, const struct buffer *text, struct error *error)
{
    if (strlen(buffer_text(text)) != text->size)
        return FAIL_INPUT(error, "this is not text, a PNG picture or a snapshot");
    size_t width;
    size_t height;
    walk(buffer_text(text), stencil, &width, &height);
    if (!stencil_allocate(stencil, width, height, error))
        return false;
    walk(buffer_text(text), stencil, &width, &height);
    return true;
}

bool stencil_read_text(struct stencil *stencil, const struct buffer *bytes, struct error *error)
{
    struct buffer text = {0};
    bool done = scene_decode(buffer_text(bytes), bytes->size, &text, error) &&
                read_decoded(stencil, &text, error);
    buffer_free(&text);
    return done;
}
