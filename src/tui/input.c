#include "tui/input.h"

#include "tui/app.h"

void input_perform(struct app *app, const struct action *action, int way)
{
    if (action->edits && app_in_level(app))
        notes_say(app, "Not in a level; %s starts it again",
                  keymap_label(app->keymap, "restart").text);
    else
        action->run(app, action->argument + way);
}

static void handle_key(struct app *app, const struct event *event)
{
    const struct binding *binding = keymap_find(app->keymap, event->key, event->modifiers);
    if (app->presence == LEAVING_UNSAVED && !(binding && binding->action->run == controls_quit))
        app->presence = STAYING;
    if (app->prompt.is_open) {
        prompt_key(app, event);
    } else if (!(app->menu.kind && menu_key(app, event)) && binding) {
        notes_clear(&app->notes);
        input_perform(app, binding->action, binding->way);
    }
}

static void turn_wheel(struct app *app, int way, unsigned modifiers)
{
    bool holds_view = app->kit.tool == TOOL_HAND && viewport_orbits(app);
    if (modifiers & (MODIFIER_CONTROL | MODIFIER_ALT) || holds_view)
        viewport_zoom(app, way);
    else if (app_in_level(app))
        level_tilt(app, !way);
    else
        kit_resize(app, way);
}

static void press(struct app *app, const struct event *event)
{
    const struct mouse *mouse = &event->mouse;
    const struct button *button = cell_buffer_button_at(&app->cells, mouse->column, mouse->row);
    if (app->presence == LEAVING_UNSAVED && !button)
        app->presence = STAYING;
    notes_clear(&app->notes);
    if (!button)
        stroke_press(app, mouse->button, event->modifiers);
    else if (button->press && mouse->button == MOUSE_LEFT)
        button->press(app, button->argument);
}

static void handle_mouse(struct app *app, const struct event *event)
{
    const struct mouse *mouse = &event->mouse;

    /* A hover or a second press shows that a release was lost; the stroke ends where it was. */
    if (mouse->action == MOUSE_HOVER || mouse->action == MOUSE_PRESS)
        stroke_release(app);
    pointer_follow_mouse(app, mouse->column, mouse->row);
    if (app->menu.kind) {
        menu_mouse(app, mouse);
        return;
    }
    switch (mouse->action) {
    case MOUSE_PRESS:
        press(app, event);
        break;
    case MOUSE_RELEASE:
        stroke_move(app);
        stroke_release(app);
        break;
    case MOUSE_DRAG:
    case MOUSE_HOVER:
        stroke_move(app);
        break;
    case MOUSE_WHEEL_UP:
    case MOUSE_WHEEL_DOWN:
        turn_wheel(app, mouse->action == MOUSE_WHEEL_UP, event->modifiers);
        break;
    case MOUSE_WHEEL_LEFT:
    case MOUSE_WHEEL_RIGHT:
        viewport_pan(app, mouse->action == MOUSE_WHEEL_LEFT ? DIRECTION_LEFT : DIRECTION_RIGHT);
        break;
    }
}

void input_handle(struct app *app, const struct event *event)
{
    switch (event->kind) {
    case EVENT_KEY:
        handle_key(app, event);
        break;
    case EVENT_MOUSE:
        handle_mouse(app, event);
        break;
    case EVENT_PASTE:
        if (app->prompt.is_open)
            prompt_insert(&app->prompt, event->key);
        break;
    case EVENT_RESET:
        app_lay_out(app);
        stroke_cancel(app);
        break;
    case EVENT_END:
        app->presence = GONE;
        app->signal_number = event->signal_number;
        break;
    }
}
