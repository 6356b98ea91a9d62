#include "tui/panels/widgets.h"

#include "base/arithmetic.h"
#include "tui/app.h"
#include "tui/input.h"
#include "tui/terminal/terminal.h"
#include "tui/theme.h"

#include <math.h>

enum { EIGHTHS = 8 };

void widget_pixel(const struct app *app, struct writer *writer, struct pixel pixel)
{
    struct canvas canvas = {1, 2, (struct pixel[]){pixel, pixel}};
    struct glyph glyph;
    glyphs_from_canvas(&canvas, app->frame->appearances, terminal_style(app->terminal), &glyph);
    if (writer->column < writer->end)
        cell_buffer_put(writer->cells, writer->column++, writer->row, glyph);
}

void widget_swatch(const struct app *app, struct writer *writer, int material)
{
    struct pixel pixel = pixel_solid(app->frame->appearances[material].color, (uint8_t)material);
    for (int i = 0; i < SWATCH_COLUMNS; i++)
        widget_pixel(app, writer, pixel);
}

static void press_action(struct app *app, int index)
{
    input_perform(app, &action_table[index], 0);
}

void widget_key(struct app *app, struct writer *writer, const char *action, const char *label)
{
    int from = writer->column;
    writer_print(writer, THEME_ACCENT, " %s", keymap_label(app->keymap, action).text);
    writer_print(writer, THEME_DIM, " %s ", label);
    writer_button(writer, from, press_action, (int)(action_find(action) - action_table));
}

int widget_key_width(const struct app *app, const char *action, const char *label)
{
    return text_columns(keymap_label(app->keymap, action).text) + text_columns(label) + 3;
}

void widget_meter(const struct app *app, struct writer *writer, int columns, double share,
                  uint32_t color)
{
    struct glyph_style style = terminal_style(app->terminal);
    bool is_fine = style.unicode && style.depth >= COLOR_DEPTH_256;
    int filled = (int)floor(fmin(fmax(share, 0), 1) * columns * EIGHTHS);
    uint32_t background = writer->background;
    for (int i = 0; i < columns; i++) {
        int eighths = clamp_int(filled - i * EIGHTHS, 0, EIGHTHS);
        if (is_fine) {
            /* Unicode has the left blocks in falling order, from the full one. */
            writer->background = THEME_TRACK;
            writer_put(writer, color, eighths ? U'█' + (uint32_t)(EIGHTHS - eighths) : ' ');
        } else {
            writer_put(writer, eighths == EIGHTHS ? color : THEME_DIM,
                       eighths == EIGHTHS ? '#' : '-');
        }
    }
    writer->background = background;
}

const char *widget_stars(const struct app *app, int stars)
{
    static const char *const rows[2][GAME_STAR_LIMIT + 1] = {{"...", "*..", "**.", "***"},
                                                             {"☆☆☆", "★☆☆", "★★☆", "★★★"}};
    return rows[terminal_style(app->terminal).unicode][clamp_int(stars, 0, GAME_STAR_LIMIT)];
}
