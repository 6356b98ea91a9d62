/* A screenful of glyphs being composed, the text that is written on it, and the places on it that
 * answer a click. Whatever falls outside is clipped. */
#ifndef SILT_TUI_CELL_BUFFER_H
#define SILT_TUI_CELL_BUFFER_H

#include "render/glyph.h"

struct app;

/* What a key or a button does. */
typedef void handler(struct app *app, int argument);

/* In terminal cells, from the top left. */
struct area {
    int column, row;
    int columns, rows;
};

struct button {
    struct area area;
    handler *press; /* NULL if it only shields the picture from clicks */
    int argument;
};

enum { BUTTON_LIMIT = 512 };

/* Starts zeroed. */
struct cell_buffer {
    int columns, rows;
    struct glyph *glyphs;
    size_t capacity;
    struct button buttons[BUTTON_LIMIT];
    int button_count;
};

/* Writes along a row, up to but not including the column `end`. */
struct writer {
    struct cell_buffer *cells;
    int column, row, end;
    uint32_t background;
};

bool area_contains(struct area area, int column, int row);
struct area area_centre(struct area within, int columns, int rows);

/* Makes the cells blank, at this size. */
bool cell_buffer_begin(struct cell_buffer *cells, int columns, int rows, struct error *error);
void cell_buffer_free(struct cell_buffer *cells);

void cell_buffer_put(struct cell_buffer *cells, int column, int row, struct glyph glyph);
void cell_buffer_fill(struct cell_buffer *cells, struct area area, uint32_t color);

/* Copies rows of `area.columns` glyphs. */
void cell_buffer_paste(struct cell_buffer *cells, struct area area, const struct glyph *glyphs);

/* A bordered panel that takes clicks. Returns the area inside its border and margin. */
struct area cell_buffer_box(struct cell_buffer *cells, struct area area, const char *title);

/* Later buttons lie on top of earlier ones. */
void cell_buffer_button(struct cell_buffer *cells, struct area area, handler *press, int argument);
const struct button *cell_buffer_button_at(const struct cell_buffer *cells, int column, int row);

/* A writer for one line of an area. */
struct writer cell_buffer_writer(struct cell_buffer *cells, struct area area, int line,
                                 uint32_t background);

void writer_put(struct writer *writer, uint32_t color, uint32_t code);

/* Text that does not fit ends in an ellipsis. Control characters are shown as '?'. */
void writer_print(struct writer *writer, uint32_t color, const char *format, ...) PRINTF_LIKE(3, 4);

/* Writes spaces up to a column. */
void writer_pad(struct writer *writer, int column);

/* Makes a button of all that was written since the column `from`. */
void writer_button(const struct writer *writer, int from, handler *press, int argument);

/* The columns that a text takes. */
int text_columns(const char *text);

/* Breaks a text between words into centred lines of the area, and returns how many it needs. With
 * no cells, it only counts. */
int cell_buffer_wrap(struct cell_buffer *cells, struct area area, uint32_t color,
                     uint32_t background, const char *text);

#endif
