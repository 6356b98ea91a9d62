#include "model/record.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void record_free(struct record *record)
{
    free(record->fields);
    buffer_free(&record->strings);
    *record = (struct record){0};
}

void record_clear(struct record *record)
{
    record->count = 0;
    buffer_clear(&record->strings);
}

void record_copy(struct record *to, const struct record *from)
{
    struct error ignored;
    record_clear(to);
    buffer_put(&to->strings, from->strings.data, from->strings.size);
    if (!memory_grow(&to->fields, &to->capacity, from->count, sizeof *to->fields, &ignored))
        to->strings.failed = true;
    for (; !to->strings.failed && to->count < from->count; to->count++)
        to->fields[to->count] = from->fields[to->count];
}

static size_t keep_text(struct record *record, const char *text)
{
    size_t offset = record->strings.size;
    buffer_put(&record->strings, text, strlen(text) + 1);
    return offset;
}

static void add(struct record *record, struct record_field field, const char *text,
                const char *format, va_list arguments) PRINTF_LIKE(4, 0);

static void add(struct record *record, struct record_field field, const char *text,
                const char *format, va_list arguments)
{
    char name[4 * NAME_SIZE];
    vsnprintf(name, sizeof name, format, arguments);
    field.name = keep_text(record, name);
    field.text = keep_text(record, text);

    struct error ignored;
    if (!memory_grow(&record->fields, &record->capacity, record->count + 1, sizeof field, &ignored))
        record->strings.failed = true;
    if (!record->strings.failed)
        record->fields[record->count++] = field;
}

void record_number(struct record *record, double value, const char *name, ...)
{
    va_list arguments;
    va_start(arguments, name);
    add(record, (struct record_field){RECORD_NUMBER, value}, "", name, arguments);
    va_end(arguments);
}

void record_boolean(struct record *record, bool value, const char *name, ...)
{
    va_list arguments;
    va_start(arguments, name);
    add(record, (struct record_field){RECORD_BOOLEAN, value}, "", name, arguments);
    va_end(arguments);
}

void record_text(struct record *record, const char *value, const char *name, ...)
{
    va_list arguments;
    va_start(arguments, name);
    add(record, (struct record_field){RECORD_TEXT}, value, name, arguments);
    va_end(arguments);
}

void record_group(struct record *record, const char *name, ...)
{
    va_list arguments;
    va_start(arguments, name);
    add(record, (struct record_field){RECORD_GROUP}, "", name, arguments);
    va_end(arguments);
}

const char *record_field_name(const struct record *record, const struct record_field *field)
{
    return buffer_text(&record->strings) + field->name;
}

const char *record_field_text(const struct record *record, const struct record_field *field)
{
    return buffer_text(&record->strings) + field->text;
}

const struct record_field *record_find(const struct record *record, const char *name)
{
    for (size_t i = 0; i < record->count; i++)
        if (strcmp(record_field_name(record, &record->fields[i]), name) == 0)
            return &record->fields[i];
    return NULL;
}

double record_sum(const struct record *record, const char *prefix)
{
    double sum = 0;
    for (size_t i = 0; i < record->count; i++)
        if (strncmp(record_field_name(record, &record->fields[i]), prefix, strlen(prefix)) == 0)
            sum += record->fields[i].number;
    return sum;
}
