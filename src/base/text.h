/* Words, names, and numbers as text. Nothing here depends on the locale. */
#ifndef SILT_BASE_TEXT_H
#define SILT_BASE_TEXT_H

#include "base/error.h"
#include "base/utf8.h"

enum {
    NAME_SIZE = 64,   /* bytes of a name, with its NUL */
    NUMBER_SIZE = 32, /* bytes that text_from_number() may write */
};

/* Copies as many whole characters as fit. */
void text_copy(char *to, size_t size, const char *from);

/* Likewise, up to the first of the characters in `stops`. Returns that place in `from`. */
const char *text_copy_until(char *to, size_t size, const char *from, const char *stops);

/* Copies a line's first word, cut short if need be, and returns the word that follows. */
const char *text_first_word(const char *line, char word[NAME_SIZE]);

/* Equality, with ASCII letters matching in either case. */
bool text_equal(const char *a, const char *b);
bool text_ends_with(const char *text, const char *suffix);

/* Letters of any script, digits, '_' and '-', starting with a letter and fitting NAME_SIZE. */
bool text_check_name(const char *text, struct error *error);

/* A finite decimal number and nothing else. */
bool text_to_number(const char *text, double *value, struct error *error);

/* A whole number from 0 to `most`. */
bool text_to_count(const char *text, uint64_t most, uint64_t *value, struct error *error);

/* Short text that reads back as the same double, or the same float. Both return `text`. */
const char *text_from_number(double value, char text[NUMBER_SIZE]);
const char *text_from_float(float value, char text[NUMBER_SIZE]);

/* Finds the likeliest meaning of a mistyped word. Start with {.word = ...}, offer each candidate,
 * and append suggestion_text() to the error: `; did you mean "water"?`, or nothing. */
struct suggestion {
    const char *word;
    size_t distance;
    char text[NAME_SIZE + 24];
};

void suggestion_offer(struct suggestion *suggestion, const char *candidate);
const char *suggestion_text(const struct suggestion *suggestion);
const char *suggestion_or(const struct suggestion *suggestion, const char *otherwise);

#endif
