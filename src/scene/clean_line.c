#include "scene/clean_line.h"

#include "base/text.h"

#include <string.h>

enum { DROPPED = 0 };

/* Word processors and web pages put these in the place of plain characters. */
static uint32_t plain_form(uint32_t code)
{
    if (code == '\t' || code == '\f' || code == '\v' || code == '\r' || code == '\n' ||
        code == 0xa0 || (code >= 0x2000 && code <= 0x200a) || code == 0x202f || code == 0x3000)
        return ' ';
    if (code == 0xfeff || code == 0x200b || code == 0x2060 || code == 0xad || code == 0x1a)
        return DROPPED;
    if (code == 0x201c || code == 0x201d)
        return '"';
    if (code == 0x2212 || code == 0x2010 || code == 0x2011)
        return '-';
    return utf8_is_control(code) ? '?' : code;
}

/* Decodes one of the bytes before `end`. A byte that is not UTF-8 is taken as Latin-1. */
static uint32_t next_code(const char **cursor, const char *end)
{
    uint8_t first = (uint8_t)(*cursor)[0];
    char bytes[5] = {0};
    const char *next = bytes;
    if (first < 0x80) {
        ++*cursor;
        return first;
    }
    memcpy(bytes, *cursor, end - *cursor < 4 ? (size_t)(end - *cursor) : 4);
    uint32_t code = utf8_decode(&next);
    *cursor += next - bytes;
    return code == UTF8_INVALID ? first : code;
}

bool line_clean(const char *line, size_t length, char clean[COMMAND_SIZE], struct error *error)
{
    size_t size = 0;
    bool quoted = false;
    for (const char *end = line + length; line < end;) {
        uint32_t code = next_code(&line, end);
        if (code == 0)
            return FAIL_INPUT(error, "the line has a NUL byte, so this is not text");
        code = code > ' ' && code < 0x7f ? code : plain_form(code);
        bool starts_word = !quoted && (size == 0 || clean[size - 1] == ' ');
        if (code == '#' && starts_word)
            break;
        if (code == DROPPED || (code == ' ' && starts_word))
            continue;
        if (size + 4 >= COMMAND_SIZE)
            return FAIL_INPUT(error, "the line is longer than %d bytes", COMMAND_SIZE - 4);
        quoted ^= code == '"';
        size += utf8_encode(code, clean + size);
    }
    while (size > 0 && clean[size - 1] == ' ')
        size--;
    clean[size] = '\0';
    return true;
}

bool line_has_close_comment(const char *line, size_t length)
{
    bool quoted = false;
    for (size_t i = 1; i + 1 < length; i++) {
        quoted ^= line[i] == '"';
        if (line[i] == '#' && !quoted && (line[i - 1] == ' ' || line[i - 1] == '\t'))
            return line[i + 1] > ' ' && line[i + 1] != '#';
    }
    return false;
}

static const char *advise(uint32_t code, bool starts_value)
{
    if (utf8_is_combining(code))
        return "an accent here is a character of its own (decomposed Unicode), so names that look "
               "alike differ";
    if ((code >= 0x2012 && code <= 0x2015) || code == 0x2192)
        return "the line has a typographic dash or arrow; type a plain - or ->";
    if (starts_value && (code == '\'' || code == '`' || code == 0xab || code == 0xbb ||
                         (code >= 0x2018 && code <= 0x201f)))
        return "only plain double quotes (\") hold a value together";
    return NULL;
}

static const char *find_advice(const char *text, bool skips_quotes)
{
    bool quoted = false;
    uint32_t before = ' ';
    while (*text) {
        uint32_t code = utf8_decode(&text);
        const char *advice = quoted ? NULL : advise(code, before == ' ' || before == '=');
        if (advice)
            return advice;
        quoted ^= skips_quotes && code == '"';
        before = code;
    }
    return NULL;
}

/* The error is read too, since it may suggest a name that another line has spelled so. */
void line_explain(const char *line, struct error *error)
{
    const char *advice = find_advice(line, true);
    advice = advice ? advice : find_advice(error->text, false);
    if (advice && error->kind == ERROR_INPUT && !strstr(error->text, advice))
        error_set(error, ERROR_INPUT, "%s (%s)", error->text, advice);
}
