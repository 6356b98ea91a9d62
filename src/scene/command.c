#include "scene/command.h"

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
    return text_is_control(code) ? '?' : code;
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
    uint32_t code = text_decode(&next);
    *cursor += next - bytes;
    return code == TEXT_INVALID ? first : code;
}

bool command_clean(const char *line, size_t length, char clean[COMMAND_SIZE], struct error *error)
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
        size += text_encode(code, clean + size);
    }
    while (size > 0 && clean[size - 1] == ' ')
        size--;
    clean[size] = '\0';
    return true;
}

enum verb command_verb(const char *line)
{
    char word[NAME_SIZE];
    text_first_word(line, word);
    enum verb verb = 0;
    while (verb < VERB_COUNT && !text_equal(syntax_table[verb].name, word))
        verb++;
    return verb;
}

/* Copies the next word to `out` without its quotes, and moves both past it. In KEY=VALUE the '='
 * becomes a NUL; a key starts with a letter, so that ">=" is a word. */
static bool split_word(const char **line, char **out, struct command_option *word,
                       struct error *error)
{
    bool quoted = false;
    bool may_be_key = (**line | 0x20) >= 'a' && (**line | 0x20) <= 'z';
    *word = (struct command_option){.key = *out};
    for (; **line && (quoted || **line != ' '); ++*line) {
        if (**line == '"') {
            quoted = !quoted;
        } else if (**line == '=' && may_be_key && !quoted && !word->value) {
            *(*out)++ = '\0';
            word->value = *out;
        } else {
            *(*out)++ = **line;
        }
    }
    *(*out)++ = '\0';
    *line += strspn(*line, " ");
    return !quoted || FAIL_INPUT(error, "a quotation is not closed");
}

/* Whether `key` is one of the words of `keys`. If not, each was offered to `suggestion`, if any. */
static bool is_listed(const char *keys, const char *key, struct suggestion *suggestion)
{
    while (*keys) {
        char known[NAME_SIZE];
        keys = text_first_word(keys, known);
        if (text_equal(known, key))
            return true;
        if (suggestion)
            suggestion_offer(suggestion, known);
    }
    return false;
}

static bool check_key(const struct command *command, const char *key, struct error *error)
{
    const struct syntax *syntax = &syntax_table[command->verb];
    if (command_option(command, key))
        return FAIL_INPUT(error, "%s= is given twice", key);
    if (!syntax->options || is_listed(syntax->options, key, NULL))
        return true;
    if (!*syntax->options)
        return command_misused(command, error);
    struct suggestion suggestion = {.word = key};
    is_listed(syntax->options, key, &suggestion);
    return FAIL_INPUT(error, "%s has no option \"%s\"%s", syntax->name, key,
                      suggestion_text(&suggestion));
}

static bool add_word(struct command *command, struct command_option word, struct error *error)
{
    if (command->word_count + command->option_count == COMMAND_WORD_LIMIT)
        return FAIL_INPUT(error, "the line has more than %d words", COMMAND_WORD_LIMIT);
    if (!word.value)
        command->words[command->word_count++] = word.key;
    else if (check_key(command, word.key, error))
        command->options[command->option_count++] = word;
    else
        return false;
    return true;
}

static bool unknown_verb(const char *line, struct error *error)
{
    char word[NAME_SIZE];
    text_first_word(line, word);
    struct suggestion suggestion = {.word = word};
    for (int verb = 0; verb < VERB_COUNT; verb++)
        suggestion_offer(&suggestion, syntax_table[verb].name);
    return FAIL_INPUT(error, "no command \"%s\"%s", word,
                      suggestion_or(&suggestion, "; \"silt list commands\" names them"));
}

/* Whether the tail starts here. The word `then` is dropped. */
static bool reach_tail(struct command *command, enum verb_tail tail)
{
    int count = command->word_count;
    if (tail == TAIL_AFTER_THEN && count > 0 && text_equal(command->words[count - 1], "then")) {
        command->word_count--;
        return true;
    }
    return tail == TAIL_AT_ONCE || (tail == TAIL_AFTER_WORD && count == 1);
}

bool command_parse(const char *line, struct command *command, struct error *error)
{
    command->verb = command_verb(line);
    command->word_count = command->option_count = 0;
    if (command->verb == VERB_COUNT) {
        unknown_verb(line, error);
        return false;
    }
    if (strlen(line) >= COMMAND_SIZE)
        return FAIL_INPUT(error, "the line is longer than %d bytes", COMMAND_SIZE - 1);

    enum verb_tail tail = syntax_table[command->verb].tail;
    line += strcspn(line, " ");
    line += strspn(line, " ");
    for (char *out = command->storage; *line && !reach_tail(command, tail);) {
        struct command_option word;
        if (!split_word(&line, &out, &word, error) || !add_word(command, word, error))
            return false;
    }
    command->tail = line;
    return tail == TAIL_NONE || *line || command_misused(command, error);
}

bool command_misused(const struct command *command, struct error *error)
{
    const struct syntax *syntax = &syntax_table[command->verb];
    return FAIL_INPUT(error, "%s takes %s", syntax->name,
                      *syntax->usage ? syntax->usage : "nothing after it");
}

bool command_expect(const struct command *command, int least, int most, struct error *error)
{
    return (command->word_count >= least && command->word_count <= most) ||
           command_misused(command, error);
}

const char *command_option(const struct command *command, const char *key)
{
    for (int i = 0; i < command->option_count; i++)
        if (text_equal(command->options[i].key, key))
            return command->options[i].value;
    return NULL;
}

bool command_number(const struct command *command, const char *key, double least, double most,
                    double *value, struct error *error)
{
    const char *text = command_option(command, key);
    if (!text)
        return true;
    if (!text_to_number(text, value, error)) {
        error_locate(error, "%s", key);
        return false;
    }
    return (*value >= least && *value <= most) ||
           FAIL_INPUT(error, "%s cannot be %s; it takes %g..%g", key, text, least, most);
}
