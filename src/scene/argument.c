#include "scene/argument.h"

#include "base/arithmetic.h"
#include "model/parameter.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *number_format(struct number number, char text[NUMBER_SIZE])
{
    return number.spelling ? number.spelling : text_from_number(number.value, text);
}

bool number_check(struct number number, const char *key, double least, double most,
                  struct error *error)
{
    char text[NUMBER_SIZE];
    return !number.is_given || (number.value >= least && number.value <= most) ||
           FAIL_INPUT(error, "%s cannot be %s; it takes %g..%g", key, number_format(number, text),
                      least, most);
}

bool length_parse(const char *word, struct number *length, struct error *error)
{
    char digits[NAME_SIZE];
    size_t size = strlen(word);
    *length = (struct number){true, size > 1 && size < sizeof digits && word[size - 1] == '%',
                              .spelling = word};
    if (length->is_percentage)
        text_copy(digits, size, word);
    if (text_to_number(length->is_percentage ? digits : word, &length->value, error))
        return true;
    length->value = NAN;
    return false;
}

static bool parse_range(const char *key, char *word, struct range *range, struct error *error)
{
    char *dots = strstr(word, "..");
    if (!dots || dots - word >= NAME_SIZE)
        return FAIL_INPUT(error, "%s takes a range, such as 10..70", key);
    *dots = '\0';
    return length_parse(word, &range->least, error) && length_parse(dots + 2, &range->most, error);
}

bool color_parse(const char *word, double *value, struct error *error)
{
    size_t digits = *word == '#' ? strspn(word + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || word[1 + digits])
        return FAIL_INPUT(error, "color cannot be \"%s\"; it takes #rrggbb", word);
    uint32_t color = (uint32_t)strtoul(word + 1, NULL, 16);
    *value =
        digits == 6 ? color : ((color & 0xf00) << 8 | (color & 0xf0) << 4 | (color & 0xf)) * 0x11;
    return true;
}

static bool parse_number(const struct argument *argument, const char *word, struct number *number,
                         struct error *error)
{
    const char *key = argument->key ? argument->key : "it";
    const struct parameter choice = {key, PARAMETER_CHOICE, .choices = argument->choices};
    uint64_t count;
    *number = (struct number){.is_given = true, .spelling = word};
    switch (argument->type) {
    case ARGUMENT_COLOR:
        return color_parse(word, &number->value, error);
    case ARGUMENT_CHOICE:
        return parameter_assign(&(struct parameter_table){&choice, 1}, &number->value, key, word,
                                "", error);
    case ARGUMENT_INTEGER:
        if (!text_to_count(word, (uint64_t)argument->most, &count, error) ||
            (double)count < argument->least)
            return FAIL_INPUT(error, "%s cannot be \"%s\"; it takes a whole number, %.0f..%.0f",
                              key, word, argument->least, argument->most);
        number->value = (double)count;
        return true;
    default:
        if (text_to_number(word, &number->value, error))
            return number_check(*number, key, argument->least, argument->most, error);
        if (argument->key)
            error_locate(error, "%s", key);
        return false;
    }
}

bool argument_parse(const struct argument *argument, char *word, void *arguments,
                    struct error *error)
{
    void *value = (char *)arguments + argument->offset;
    struct lengths *lengths = value;
    assert(argument->type != ARGUMENT_END && argument->type != ARGUMENT_SETTINGS);
    switch (argument->type) {
    case ARGUMENT_WORD:
    case ARGUMENT_MATERIAL:
    case ARGUMENT_TEXT:
        *(const char **)value = word;
        return true;
    case ARGUMENT_COUNT:
        return text_to_count(word, argument->most > 0 ? (uint64_t)argument->most : UINT64_MAX,
                             value, error);
    case ARGUMENT_LENGTH:
        return length_parse(word, value, error);
    case ARGUMENT_LENGTHS:
        length_parse(word, &lengths->items[min_int(lengths->count++, LENGTH_LIMIT - 1)], error);
        return true;
    case ARGUMENT_RANGE:
        return parse_range(argument->key, word, value, error);
    default:
        return parse_number(argument, word, value, error);
    }
}

bool argument_is_given(const struct argument *argument, const void *arguments)
{
    const void *value = (const char *)arguments + argument->offset;
    return argument->type <= ARGUMENT_TEXT ? *(const char *const *)value != NULL
                                           : ((const struct number *)value)->is_given;
}

void argument_print_word(const char *key, const char *word, struct buffer *out)
{
    bool needs_quotes =
        strchr(word, ' ') || (!key && (!*word || *word == '#' || strchr(word, '=')));
    const char *quote = needs_quotes ? "\"" : "";
    buffer_print(out, " %s%s%s%s%s", key ? key : "", key ? "=" : "", quote, word, quote);
}

static void print_number(const struct argument *argument, struct number number, struct buffer *out)
{
    char text[NUMBER_SIZE];
    const char *word = number_format(number, text);
    if (argument->type == ARGUMENT_CHOICE)
        word = argument->choices[(int)number.value];
    if (argument->type == ARGUMENT_COLOR && !number.spelling)
        snprintf(text, sizeof text, "#%06x", (unsigned)number.value);
    if (number.is_given)
        argument_print_word(argument->key, word, out);
    if (number.is_percentage && !number.spelling)
        buffer_put_u8(out, '%');
}

void argument_print(const struct argument *argument, const void *arguments, struct buffer *out)
{
    const void *value = (const char *)arguments + argument->offset;
    const char *const *word = value;
    const struct lengths *lengths = value;
    const struct range *range = value;
    const struct settings *settings = value;
    char least[NUMBER_SIZE], most[NUMBER_SIZE];
    switch (argument->type) {
    case ARGUMENT_WORD:
    case ARGUMENT_MATERIAL:
        if (*word)
            argument_print_word(argument->key, *word, out);
        break;
    case ARGUMENT_TEXT:
        buffer_print(out, " %s", *word);
        break;
    case ARGUMENT_COUNT:
        buffer_print(out, " %" PRIu64, *(const uint64_t *)value);
        break;
    case ARGUMENT_LENGTHS:
        for (int i = 0; i < lengths->count; i++)
            print_number(argument, lengths->items[min_int(i, LENGTH_LIMIT - 1)], out);
        break;
    case ARGUMENT_RANGE:
        if (range->least.is_given)
            buffer_print(out, " %s=%s..%s", argument->key, number_format(range->least, least),
                         number_format(range->most, most));
        break;
    case ARGUMENT_SETTINGS:
        for (int i = 0; i < settings->count; i++)
            argument_print_word(settings->items[i].key, settings->items[i].value, out);
        break;
    default:
        print_number(argument, *(const struct number *)value, out);
    }
}
