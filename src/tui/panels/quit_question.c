/* The question that is asked when the last autosave fails on quitting. */
#include "base/arithmetic.h"
#include "tui/panels/widgets.h"

enum { QUESTION_COLUMNS = 64 };

static void draw(void *state, const struct ui *ui, struct cell_buffer *cells)
{
    (void)state;
    if (ui->quit != QUIT_SAVE_FAILED)
        return;
    struct area screen = {0, 0, cells->columns, cells->rows};
    int rows = text_rows(ui->toast.text, min_int(QUESTION_COLUMNS, screen.columns) - 4);
    struct area area = cell_buffer_box(cells, area_centre(screen, QUESTION_COLUMNS, rows + 4),
                                       "The world was not saved");
    cell_buffer_wrap(cells, area, THEME_BAD, THEME_PANEL, ui->toast.text);
    struct writer writer = writer_at(cells, area, area.rows - 1);
    widget_key(ui, &writer, "save", "save it elsewhere");
    widget_key(ui, &writer, "quit", "quit anyway");
    widget_key(ui, &writer, "cancel", "stay");
}

const struct panel quit_question_panel = {PANEL_LAYER_BARS, draw};
