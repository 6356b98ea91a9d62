/* The inset with sparklines of the world's statistics: mass, activity, step time, heat, and
 * the level and temperature in each probe. */
#include "base/arithmetic.h"
#include "tui/panels/panel.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { NAME_COLUMNS = 10, VALUE_COLUMNS = 10, FRAME_COLUMNS = 4, BAR_HEIGHTS = 8 };
enum { CHART_LIMIT = 12, CHART_SAMPLES = 40 };

struct charts {
    struct series {
        char name[NAME_SIZE];
        const char *unit;
        double samples[CHART_SAMPLES]; /* oldest first */
        int count;
        bool is_current; /* the last record had it */
    } series[CHART_LIMIT];
    int count;
    double step, elapsed, digest; /* of the last record */
    uint64_t opening;             /* of its world */
};

static void reset(void *state, const struct ui *ui, const char *text)
{
    (void)text;
    *(struct charts *)state = (struct charts){.opening = ui->frame->opening};
}

static void add_sample(struct charts *charts, const char *name, const char *unit, double value)
{
    struct series *series = charts->series;
    while (series < charts->series + charts->count &&
           (strcmp(series->name, name) != 0 || strcmp(series->unit, unit) != 0))
        series++;
    if (series == charts->series + CHART_LIMIT)
        return;
    if (series == charts->series + charts->count) {
        *series = (struct series){.unit = unit};
        text_copy(series->name, sizeof series->name, name);
        charts->count++;
    }
    if (series->count == CHART_SAMPLES)
        memmove(series->samples, series->samples + 1, (size_t)--series->count * sizeof value);
    series->samples[series->count++] = value;
    series->is_current = true;
}

static void sample_probes(struct charts *charts, const struct rendered_frame *frame)
{
    static const char prefix[] = "probes.";
    const struct record *record = &frame->record;
    for (size_t i = 0; i < record->count; i++) {
        const char *field = record_entry_name(record, &record->entries[i]);
        if (strncmp(field, prefix, strlen(prefix)) != 0)
            continue;
        field += strlen(prefix);
        char name[NAME_SIZE];
        const char *quantity = text_copy_until(name, sizeof name, field, ".");
        if (strcmp(quantity, ".level") == 0)
            add_sample(charts, name, frame->summary.status.cell_metres > 0 ? " m" : " high",
                       record->entries[i].number);
        else if (strcmp(quantity, ".temp") == 0)
            add_sample(charts, name, " °C", record->entries[i].number);
    }
}

static void drop_stale(struct charts *charts)
{
    int kept = 0;
    for (int i = 0; i < charts->count; i++) {
        if (charts->series[i].is_current)
            charts->series[kept++] = charts->series[i];
    }
    charts->count = kept;
    for (int i = 0; i < kept; i++)
        charts->series[i].is_current = false;
}

/* Takes a sample, if the frame has new statistics. */
static void update(void *state, const struct ui *ui)
{
    struct charts *charts = state;
    const struct rendered_frame *frame = ui->frame;
    if (frame->opening != charts->opening)
        reset(charts, ui, NULL);
    const struct record *record = &frame->record;
    const struct record_entry *step = record_find(record, "step");
    double digest = record_sum(record, "") + (double)record->count;
    if (!step || digest == charts->digest)
        return;
    double elapsed = record_sum(record, "elapsed"), steps = step->number - charts->step;
    add_sample(charts, "mass", "", record_sum(record, "mass."));
    add_sample(charts, "activity", "%",
               100 * record_sum(record, "chunks.active") /
                   fmax(record_sum(record, "chunks.total"), 1));
    add_sample(charts, "step time", " ms",
               steps > 0 ? 1e3 * (elapsed - charts->elapsed) / steps : 0);
    if (record_find(record, "heat"))
        add_sample(charts, "heat", " kJ", record_find(record, "heat")->number / 1e3);
    sample_probes(charts, frame);
    drop_stale(charts);
    charts->step = step->number;
    charts->elapsed = elapsed;
    charts->digest = digest;
}

/* The line spans the range of its samples, but at least a tenth of the largest, so that the noise
 * in a steady figure stays flat. */
static void draw_sparkline(struct writer *writer, const struct series *series, int columns,
                           bool unicode)
{
    static const char ascii_bars[BAR_HEIGHTS + 1] = "__..--''";
    int first = max_int(series->count - columns, 0), end = writer->column + columns;
    double least = INFINITY, most = -INFINITY;
    for (int i = first; i < series->count; i++) {
        least = fmin(least, series->samples[i]);
        most = fmax(most, series->samples[i]);
    }
    double span = fmax(most - least, fabs(most) / 10);
    writer_pad(writer, end - (series->count - first));
    for (int i = first; i < series->count; i++) {
        int height =
            span > 0 ? (int)lround((series->samples[i] - least) / span * (BAR_HEIGHTS - 2)) : 0;
        writer_put(writer, THEME_COOL,
                   unicode ? U'▁' + (uint32_t)height : (uint32_t)ascii_bars[height]);
    }
}

static void draw(void *state, const struct ui *ui, struct cell_buffer *cells)
{
    const struct charts *charts = state;
    struct area within = ui->layout.picture;
    int fixed = NAME_COLUMNS + VALUE_COLUMNS + FRAME_COLUMNS;
    int samples = clamp_int(within.columns / 2 - fixed, CHART_SAMPLES / 4, CHART_SAMPLES);
    int rows = min_int(charts->count, within.rows - 2);
    if (rows < 1 || samples + fixed > within.columns)
        return;
    struct area area = {within.column + within.columns - samples - fixed, within.row,
                        samples + fixed, rows + 2};
    area = cell_buffer_box(cells, area, "Statistics");
    for (int i = 0; i < rows; i++) {
        const struct series *series = &charts->series[i];
        struct writer writer = writer_at(cells, area, i);
        struct writer name = writer;
        name.end = writer.column += NAME_COLUMNS;
        writer_print(&name, THEME_TEXT, "%s", series->name);
        draw_sparkline(&writer, series, samples, ui->terminal.style.unicode);

        char text[2 * NUMBER_SIZE];
        double value = series->samples[series->count - 1];
        snprintf(text, sizeof text, "%.*f%s",
                 fabs(value) >= 100 ? 0
                 : fabs(value) >= 1 ? 1
                                    : 3,
                 value, series->unit);
        writer_print(&writer, THEME_BRIGHT, "%*s%s", max_int(VALUE_COLUMNS - text_columns(text), 0),
                     "", text);
    }
}

const struct panel charts_panel = {PANEL_LAYER_INSET,     draw,
                                   sizeof(struct charts), .open = reset,
                                   .update = update,      .needs_statistics = true};
