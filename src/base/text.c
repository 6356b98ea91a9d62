#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

void text_copy(char *to, size_t size, const char *from)
{
    size_t length = strnlen(from, size - 1);
    while (length > 0 && (from[length] & 0xc0) == 0x80)
        length--;
    memmove(to, from, length);
    to[length] = '\0';
}

const char *text_copy_until(char *to, size_t size, const char *from, const char *stops)
{
    size_t length = strcspn(from, stops);
    text_copy(to, length < size ? length + 1 : size, from);
    return from + length;
}

const char *text_first_word(const char *line, char word[NAME_SIZE])
{
    const char *end = text_copy_until(word, NAME_SIZE, line, " ");
    return end + strspn(end, " ");
}

static int fold(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool text_equal(const char *a, const char *b)
{
    for (; fold(*a) == fold(*b); a++, b++)
        if (!*a)
            return true;
    return false;
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && text_equal(text + length - suffix_length, suffix);
}

bool text_check_name(const char *text, struct error *error)
{
    if (strlen(text) >= NAME_SIZE)
        return FAIL_INPUT(error, "the name \"%.40s...\" is longer than %d bytes", text,
                          NAME_SIZE - 1);
    const char *next = text;
    bool valid = utf8_is_letter(utf8_decode(&next));
    while (valid && *next) {
        uint32_t code = utf8_decode(&next);
        valid = utf8_is_letter(code) || (code >= '0' && code <= '9') || code == '_' || code == '-';
    }
    return valid || FAIL_INPUT(error,
                               "\"%s\" is not a name: use letters, digits, _ and -, and start "
                               "with a letter",
                               text);
}

bool text_to_number(const char *text, double *value, struct error *error)
{
    /* strtod() alone would also take "nan", "inf" and hexadecimal. */
    char *end = NULL;
    if (text[strspn(text, DIGITS "+-.eE")] == '\0')
        *value = strtod(text, &end);
    if (end && end != text && !*end)
        return isfinite(*value) || FAIL_INPUT(error, "the number %s is too large", text);
    if (strchr(text, ',') && strpbrk(text, DIGITS))
        return FAIL_INPUT(error, "\"%s\" has a comma; write decimals with a point, as in 0.5",
                          text);
    return FAIL_INPUT(error, "\"%s\" is not a number", text);
}

bool text_to_count(const char *text, uint64_t most, uint64_t *value, struct error *error)
{
    bool valid = *text && text[strspn(text, DIGITS)] == '\0';
    *value = 0;
    for (const char *digit = text; valid && *digit; digit++)
        valid = !__builtin_mul_overflow(*value, 10, value) &&
                !__builtin_add_overflow(*value, *digit - '0', value);
    if (valid && *value <= most)
        return true;
    return FAIL_INPUT(error, "\"%s\" is not a whole number from 0 to %" PRIu64, text, most);
}

const char *text_from_number(double value, char text[NUMBER_SIZE])
{
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, NUMBER_SIZE, "%.*g", digits, value + 0.0); /* the sum turns -0 into 0 */
        if (strtod(text, NULL) == value)
            break;
    }
    return text;
}

const char *text_from_float(float value, char text[NUMBER_SIZE])
{
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, NUMBER_SIZE, "%.*g", digits, value + 0.0);
        if (strtof(text, NULL) == value)
            break;
    }
    return text;
}

static size_t least_of(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours that turn one name into the other. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t a_length = strnlen(a, NAME_SIZE - 1);
    size_t b_length = strnlen(b, NAME_SIZE - 1);
    size_t rows[3][NAME_SIZE] = {0};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *last = rows[(i + 2) % 3];
        const size_t *before_last = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            row[j] = i + j;
            if (i > 0 && j > 0)
                row[j] = least_of(least_of(last[j], row[j - 1]) + 1,
                                  last[j - 1] + (fold(a[i - 1]) != fold(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = least_of(row[j], before_last[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

/* Copies the ASCII letters, without those that a combining accent follows. Returns whether one did.
 */
static bool strip_accented(const char *text, char plain[NAME_SIZE])
{
    size_t length = 0;
    bool is_decomposed = false;
    for (uint32_t before = 0, code; *text && length + 1 < NAME_SIZE; before = code) {
        code = utf8_decode(&text);
        if (code < 0x80)
            plain[length++] = (char)code;
        length -= utf8_is_combining(code) && before > 0 && before < 0x80;
        is_decomposed = is_decomposed || utf8_is_combining(code);
    }
    plain[length] = '\0';
    return is_decomposed;
}

/* Whether they may be one word, with its accents composed in one and decomposed in the other. */
static bool differ_in_form(const char *a, const char *b)
{
    char plain_a[NAME_SIZE], plain_b[NAME_SIZE];
    return strip_accented(a, plain_a) != strip_accented(b, plain_b) && text_equal(plain_a, plain_b);
}

void suggestion_offer(struct suggestion *suggestion, const char *candidate)
{
    size_t distance = differ_in_form(suggestion->word, candidate)
                          ? 0
                          : edit_distance(suggestion->word, candidate);
    size_t length = strlen(candidate);
    bool close = distance <= (length + 1) / 3 && distance < length;
    if (close && (!suggestion->text[0] || distance < suggestion->distance)) {
        suggestion->distance = distance;
        snprintf(suggestion->text, sizeof suggestion->text, "; did you mean \"%s\"?", candidate);
    }
}

const char *suggestion_text(const struct suggestion *suggestion)
{
    return suggestion->text;
}

const char *suggestion_or(const struct suggestion *suggestion, const char *otherwise)
{
    return suggestion->text[0] ? suggestion->text : otherwise;
}
