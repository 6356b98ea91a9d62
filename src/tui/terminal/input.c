#include "tui/terminal/input.h"

#include "base/text.h"
#include "tui/terminal/sequence.h"

#include <math.h>
#include <string.h>

enum { ESC = 0x1b, DEL = 0x7f, CONTROL_BIT = 0x40, X10_LENGTH = 3 };

/* Seconds. The first delays the Escape key; the second only [, O or P typed straight after it. */
static const double escape_patience = 0.08;
static const double introducer_patience = 1;

/* A paste whose end was lost lapses after this many seconds, or no key would ever work again. */
static const double paste_patience = 5;

static void give(struct input *input, enum token_kind kind, struct event event)
{
    input->tokens[input->token_count++] = (struct token){kind, event};
}

/* tmux 3.3 drops a press that comes soon after a click of another button, and passes on the drag
 * and the release. The press is then made up. */
static void follow_buttons(struct input *input, struct event event)
{
    enum mouse_action action = event.mouse.action;
    if (action > MOUSE_DRAG || event.mouse.button == MOUSE_NO_BUTTON)
        return;
    unsigned button = 1U << event.mouse.button;
    bool lost = action != MOUSE_PRESS && input->last_button &&
                !((input->buttons_held | input->last_button) & button);
    if (lost) {
        event.mouse.action = MOUSE_PRESS;
        give(input, TOKEN_EVENT, event);
    }
    if (lost || action == MOUSE_PRESS) {
        input->last_button = button;
        input->buttons_held |= button;
    }
    if (action == MOUSE_RELEASE)
        input->buttons_held &= ~button;
}

/* Keys and mouse reports inside a paste are part of what was pasted. */
static void give_event(struct input *input, struct event event)
{
    if (input->pasting)
        return;
    if (event.kind == EVENT_MOUSE)
        follow_buttons(input, event);
    give(input, TOKEN_EVENT, event);
}

static void give_key(struct input *input, uint32_t key, unsigned modifiers)
{
    give_event(input, (struct event){.kind = EVENT_KEY, .key = key, .modifiers = modifiers});
}

static void give_pasted(struct input *input, uint32_t code)
{
    input->paste_time = input->byte_time;
    if (code == '\r' || code == '\n' || code == '\t')
        code = ' ';
    if (!text_is_control(code))
        give(input, TOKEN_EVENT, (struct event){.kind = EVENT_PASTE, .key = code});
}

static void give_character(struct input *input, uint32_t code)
{
    unsigned modifiers = input->alt ? MODIFIER_ALT : 0;
    if (input->pasting)
        give_pasted(input, code);
    else if (code == '\r' || code == '\n')
        give_key(input, PRESS_ENTER, modifiers);
    else if (code == '\t')
        give_key(input, PRESS_TAB, modifiers);
    else if (code == '\b' || code == DEL)
        give_key(input, PRESS_BACKSPACE, modifiers);
    else if (code >= 1 && code < ESC)
        give_key(input, code - 1 + 'a', modifiers | MODIFIER_CONTROL);
    else if (code < ' ')
        give_key(input, code | CONTROL_BIT, modifiers | MODIFIER_CONTROL);
    else if (!text_is_control(code))
        give_key(input, code, modifiers);
}

static void enter(struct input *input, enum input_state state)
{
    input->state = state;
    input->length = 0;
    input->sequence[0] = '\0';
}

/* What overflows is dropped; what remains of such a sequence means nothing. */
static void append(struct input *input, uint8_t byte)
{
    if (input->length + 1 < INPUT_SEQUENCE_LIMIT) {
        input->sequence[input->length++] = (char)byte;
        input->sequence[input->length] = '\0';
    }
}

static void start(struct input *input, uint8_t byte, bool alt)
{
    input->alt = alt;
    input->doubtful = false;
    enter(input, byte == ESC ? INPUT_ESCAPE : byte >= 0xc0 ? INPUT_CHARACTER : INPUT_GROUND);
    if (input->state == INPUT_CHARACTER)
        append(input, byte);
    else if (byte != ESC && byte <= DEL)
        give_character(input, byte);
}

static void continue_character(struct input *input, uint8_t byte)
{
    if ((byte & 0xc0) != 0x80) {
        start(input, byte, false);
        return;
    }
    append(input, byte);
    uint8_t lead = (uint8_t)input->sequence[0];
    if (input->length < (lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2))
        return;
    const char *cursor = input->sequence;
    uint32_t code = text_decode(&cursor);
    if (code != TEXT_INVALID)
        give_character(input, code);
    enter(input, INPUT_GROUND);
}

static void continue_escape(struct input *input, uint8_t byte)
{
    if (byte == '[' || byte == 'O' || byte == 'P') {
        input->introducer = (char)byte;
        input->withheld = input->doubtful;
        enter(input, INPUT_INTRODUCED);
        return;
    }
    if (byte == ESC && !input->doubtful)
        give_key(input, PRESS_ESCAPE, 0);
    start(input, byte, !input->doubtful);
}

static void finish_control(struct input *input)
{
    struct event event = {0};
    if (strcmp(input->sequence, "0n") == 0) {
        give(input, TOKEN_STATUS, event);
    } else if (strcmp(input->sequence, "200~") == 0) {
        input->pasting = true;
        input->paste_time = input->byte_time;
    } else if (strcmp(input->sequence, "201~") == 0) {
        input->pasting = false;
    } else if (sequence_to_event(input->sequence, &event)) {
        give_event(input, event);
    }
    enter(input, INPUT_GROUND);
}

static void continue_control(struct input *input, uint8_t byte)
{
    if (byte < ' ' || byte >= DEL) {
        start(input, byte, false);
        return;
    }
    append(input, byte);
    bool rxvt_final = byte == '$' && input->sequence[0] != '?';
    if (byte >= '@' || rxvt_final)
        finish_control(input);
}

static bool is_among(uint8_t byte, const char *set)
{
    return byte != '\0' && strchr(set, byte);
}

static bool continues_sequence(const struct input *input, uint8_t byte)
{
    if (input->introducer == 'P')
        return is_among(byte, "01");
    if (!input->doubtful)
        return true;
    return is_among(byte, input->introducer == 'O' ? "ABCDFHMPQRS" : "<?0123456789ABCDFHMZ");
}

static void release_introducer(struct input *input)
{
    if (input->withheld)
        give_key(input, (uint32_t)input->introducer, 0);
    input->withheld = false;
}

static void continue_introduced(struct input *input, uint8_t byte)
{
    if (!continues_sequence(input, byte)) {
        release_introducer(input);
        start(input, byte, false);
    } else if (input->introducer == 'P') {
        enter(input, INPUT_STRING);
    } else if (input->introducer == '[' && is_among(byte, "M[") && !input->pasting) {
        enter(input, byte == 'M' ? INPUT_X10 : INPUT_CONSOLE);
    } else {
        enter(input, INPUT_CONTROL);
        continue_control(input, byte);
    }
}

static void continue_console(struct input *input, uint8_t byte)
{
    enter(input, INPUT_GROUND);
    if (byte >= 'A' && byte <= 'E')
        give_key(input, PRESS_F1 + (uint32_t)(byte - 'A'), 0);
    else
        start(input, byte, false);
}

static void continue_x10(struct input *input, uint8_t byte)
{
    append(input, byte);
    if (input->length < X10_LENGTH)
        return;
    struct event event;
    if (sequence_x10_to_event(input->sequence, &event))
        give_event(input, event);
    enter(input, INPUT_GROUND);
}

static void continue_string(struct input *input, uint8_t byte)
{
    if (byte == ESC)
        input->state = INPUT_STRING_END;
    else if (byte < ' ')
        start(input, byte, false);
    else
        append(input, byte == ':' ? ';' : byte);
}

static void finish_string(struct input *input, uint8_t byte)
{
    if (byte != '\\') {
        input->doubtful = false;
        continue_escape(input, byte);
        return;
    }
    if (strstr(input->sequence, "48;2;") && strstr(input->sequence, ";17;34;51"))
        give(input, TOKEN_TRUE_COLOR, (struct event){0});
    enter(input, INPUT_GROUND);
}

static void continue_ground(struct input *input, uint8_t byte)
{
    start(input, byte, false);
}

void input_feed(struct input *input, uint8_t byte, double now)
{
    static void (*const handlers[])(struct input *, uint8_t) = {
        [INPUT_GROUND] = continue_ground,   [INPUT_CHARACTER] = continue_character,
        [INPUT_ESCAPE] = continue_escape,   [INPUT_INTRODUCED] = continue_introduced,
        [INPUT_CONTROL] = continue_control, [INPUT_CONSOLE] = continue_console,
        [INPUT_X10] = continue_x10,         [INPUT_STRING] = continue_string,
        [INPUT_STRING_END] = finish_string,
    };
    input->token_count = input->tokens_taken = 0;
    input->byte_time = now;
    if (now - input->paste_time > paste_patience)
        input->pasting = false;
    handlers[input->state](input, byte);
}

bool input_take(struct input *input, struct token *token)
{
    if (input->tokens_taken == input->token_count)
        return false;
    *token = input->tokens[input->tokens_taken++];
    return true;
}

double input_deadline(const struct input *input)
{
    if (input->state == INPUT_ESCAPE && !input->doubtful)
        return input->byte_time + escape_patience;
    if (input->state == INPUT_INTRODUCED && (input->withheld || !input->doubtful))
        return input->byte_time + introducer_patience;
    return INFINITY;
}

void input_expire(struct input *input)
{
    input->token_count = input->tokens_taken = 0;
    if (input->state == INPUT_ESCAPE && !input->doubtful)
        give_key(input, PRESS_ESCAPE, 0);
    if (input->state == INPUT_INTRODUCED)
        release_introducer(input);
    input->doubtful = true;
}
