#include "tui/panels/charts.h"

#include "base/arithmetic.h"
#include "tui/theme.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { NAME_COLUMNS = 10, VALUE_COLUMNS = 10, FRAME_COLUMNS = 4, LEVELS = 8 };

void charts_reset(struct charts *charts)
{
    *charts = (struct charts){0};
}

static void add_sample(struct charts *charts, const char *name, const char *unit, double value)
{
    struct series *series = charts->series;
    while (series < charts->series + charts->count && strcmp(series->name, name) != 0)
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

static void sample_probes(struct charts *charts, const struct rendered_frame *picture)
{
    static const char prefix[] = "probes.";
    const struct record *record = &picture->record;
    for (size_t i = 0; i < record->count; i++) {
        const char *field = record_entry_name(record, &record->entries[i]);
        if (strncmp(field, prefix, strlen(prefix)) != 0)
            continue;
        field += strlen(prefix);
        char name[NAME_SIZE];
        if (strcmp(text_copy_until(name, sizeof name, field, "."), ".level") == 0)
            add_sample(charts, name, picture->summary.status.cell_metres > 0 ? " m" : " high",
                       record->entries[i].number);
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

void charts_follow(struct charts *charts, const struct rendered_frame *picture)
{
    const struct record *record = &picture->record;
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
    sample_probes(charts, picture);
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
    static const char ascii_levels[LEVELS + 1] = "__..--''";
    int first = max_int(series->count - columns, 0), end = writer->column + columns;
    double least = INFINITY, most = -INFINITY;
    for (int i = first; i < series->count; i++) {
        least = fmin(least, series->samples[i]);
        most = fmax(most, series->samples[i]);
    }
    double span = fmax(most - least, fabs(most) / 10);
    writer_pad(writer, end - (series->count - first));
    for (int i = first; i < series->count; i++) {
        int level = span > 0 ? (int)lround((series->samples[i] - least) / span * (LEVELS - 2)) : 0;
        writer_put(writer, THEME_COOL,
                   unicode ? U'▁' + (uint32_t)level : (uint32_t)ascii_levels[level]);
    }
}

void charts_draw(const struct charts *charts, struct cell_buffer *cells, struct area within,
                 bool unicode)
{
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
        struct writer writer = cell_buffer_writer(cells, area, i, THEME_PANEL);
        struct writer name = writer;
        name.end = writer.column += NAME_COLUMNS;
        writer_print(&name, THEME_TEXT, "%s", series->name);
        draw_sparkline(&writer, series, samples, unicode);

        char text[2 * NUMBER_SIZE];
        double value = series->samples[series->count - 1];
        snprintf(text, sizeof text, "%.*f%s",
                 value >= 100 ? 0
                 : value >= 1 ? 1
                              : 3,
                 value, series->unit);
        writer_print(&writer, THEME_BRIGHT, "%*s", VALUE_COLUMNS, text);
    }
}
