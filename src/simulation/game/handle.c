/* Bodies that the player leads. A move only sets an aim; the body glides there, step by step, at
 * the level's pace. So a jump of the pointer flings nothing, and no script is quicker than a hand.
 */
#include "base/arithmetic.h"
#include "scene/place.h"
#include "simulation/bodies.h"
#include "simulation/game/level.h"

#include <math.h>
#include <string.h>

#define DEFAULT_PACE 0.5 /* cells a step */
#define PACE_LEAST 0.01
#define PACE_MOST 4.0
#define DEGREES_A_CELL 3.0 /* a turn is this much faster than a slide */
#define STEPS_TO_PACE 15.0 /* from standing still */
#define CLOSE_ENOUGH 0.02  /* cells or degrees from the aim, at which a body stops */
#define ANGLE_LIMIT 3600.0

static const char *const freedom_keys[HANDLE_FREEDOM_COUNT] = {"x", "y", "angle"};

static double clamp(double value, double least, double most)
{
    return fmin(fmax(value, least), most);
}

static double top_speed(const struct handle *handle, int freedom)
{
    return handle->pace * (freedom == HANDLE_ANGLE ? DEGREES_A_CELL : 1);
}

static struct handle *find_handle(struct game *game, const char *name)
{
    for (int i = 0; i < game->handle_count; i++)
        if (text_equal(game->handles[i].shown.name, name))
            return &game->handles[i];
    return NULL;
}

bool handle_find_pose(const struct stage *stage, const char *name,
                      double pose[HANDLE_FREEDOM_COUNT])
{
    int body = stage_find_body(stage, name);
    struct body_pose found;
    if (body < 0 || !stage->state || !stage->solver->particles->pose(stage->state, body, &found))
        return false;
    pose[HANDLE_X] = found.centre[AXIS_X];
    pose[HANDLE_Y] = found.centre[AXIS_Y];
    pose[HANDLE_ANGLE] = found.angle * 180 / PI;
    return true;
}

static bool read_bound(const struct stage *stage, int freedom, const char *word, double *bound,
                       struct error *error)
{
    if (freedom != HANDLE_ANGLE)
        return place_length(word, stage->extent.size[freedom], bound, error);
    return text_to_number(word, bound, error) &&
           (fabs(*bound) <= ANGLE_LIMIT ||
            FAIL_INPUT(error, "an angle is limited to %g degrees either way", ANGLE_LIMIT));
}

static bool read_range(const struct stage *stage, const char *text, int freedom,
                       struct game_handle *shown, struct error *error)
{
    char least[NAME_SIZE];
    const char *dots = strstr(text, "..");
    if (!dots || dots - text >= NAME_SIZE)
        return FAIL_INPUT(error, "%s takes a range, such as 10..70", freedom_keys[freedom]);
    text_copy(least, (size_t)(dots - text) + 1, text);
    shown->is_free[freedom] = true;
    return read_bound(stage, freedom, least, &shown->least[freedom], error) &&
           read_bound(stage, freedom, dots + 2, &shown->most[freedom], error) &&
           (shown->least[freedom] <= shown->most[freedom] ||
            FAIL_INPUT(error, "the range %s runs backward", text));
}

static bool read_handle(const struct stage *stage, const struct command *command,
                        struct handle *handle, struct error *error)
{
    bool is_free = false;
    *handle = (struct handle){.pace = DEFAULT_PACE};
    text_copy(handle->shown.name, sizeof handle->shown.name, command->words[1]);
    for (int freedom = 0; freedom < HANDLE_FREEDOM_COUNT; freedom++) {
        const char *range = command_option(command, freedom_keys[freedom]);
        if (range && !read_range(stage, range, freedom, &handle->shown, error))
            return false;
        is_free = is_free || range;
    }
    return text_check_name(command->words[1], error) &&
           command_number(command, "pace", PACE_LEAST, PACE_MOST, &handle->pace, error) &&
           (is_free || FAIL_INPUT(error, "allow drive needs a range for x=, y= or angle="));
}

static void set_speed(const struct stage *stage, const struct handle *handle)
{
    struct solver_status status = {0};
    stage->solver->status(stage->state, &status);
    double to_metres_a_second = status.cell_metres / status.step_seconds;
    struct drive drive = {
        .mode = DRIVE_PATH,
        .velocity = {handle->speed[HANDLE_X] * to_metres_a_second,
                     handle->speed[HANDLE_Y] * to_metres_a_second},
        .spin = handle->speed[HANDLE_ANGLE] / status.step_seconds,
        .period = 1,
    };
    stage->solver->particles->drive(stage->state, stage_find_body(stage, handle->shown.name),
                                    &drive);
}

bool handle_allow(struct simulation *simulation, const struct command *command, struct error *error)
{
    struct game *game = simulation->game;
    struct handle handle;
    const char *name = command->words[1];
    if (!read_handle(simulation->stage, command, &handle, error) ||
        !level_has_room(game->handle_count, GAME_HANDLE_LIMIT, "bodies to drive", error))
        return false;
    if (!game->is_loading && stage_find_body(simulation->stage, name) < 0)
        return level_lacks(error, "body", name);
    if (find_handle(game, name))
        return FAIL_INPUT(error, "%s may be driven already", name);
    if (!game->is_loading && handle_find_pose(simulation->stage, name, handle.shown.aim))
        set_speed(simulation->stage, &handle);
    game->handles[game->handle_count++] = handle;
    return true;
}

bool handle_move(struct simulation *simulation, const struct command *command, struct error *error)
{
    struct drive drive;
    int body;
    if (!bodies_read_drive(simulation->stage, command, &body, &drive, error))
        return false;
    struct handle *handle = find_handle(simulation->game, command->words[0]);
    if (!handle)
        return FAIL_INPUT(error, "this level does not allow driving %s", command->words[0]);

    bool is_given[] = {drive.has_target[AXIS_X], drive.has_target[AXIS_Y], drive.has_angle};
    double aim[] = {drive.target[AXIS_X], drive.target[AXIS_Y], drive.angle};
    if (command->word_count > 1 ||
        command->option_count > is_given[HANDLE_X] + is_given[HANDLE_Y] + is_given[HANDLE_ANGLE])
        return FAIL_INPUT(error, "a player drives a body by x=, y= and angle= alone");
    struct game_handle *shown = &handle->shown;
    for (int freedom = 0; freedom < HANDLE_FREEDOM_COUNT; freedom++)
        if (is_given[freedom] && shown->is_free[freedom])
            shown->aim[freedom] = clamp(aim[freedom], shown->least[freedom], shown->most[freedom]);
    return true;
}

/* As fast as still lets the body brake within the gap: slowing by a each step, it covers
 * v²/2a + v/2. */
static double next_speed(double gap, double speed, double top)
{
    double a = top / STEPS_TO_PACE, distance = fabs(gap);
    double wanted = fmin(fmin(top, distance), sqrt(a * a / 4 + 2 * a * distance) - a / 2);
    return clamp(distance < CLOSE_ENOUGH ? 0 : copysign(wanted, gap), speed - a, speed + a);
}

void handle_steer(const struct stage *stage, struct handle *handle)
{
    double pose[HANDLE_FREEDOM_COUNT];
    bool has_changed = false;
    if (!handle_find_pose(stage, handle->shown.name, pose))
        return;
    for (int freedom = 0; freedom < HANDLE_FREEDOM_COUNT; freedom++) {
        double gap =
            handle->shown.is_free[freedom] ? handle->shown.aim[freedom] - pose[freedom] : 0;
        double speed = next_speed(gap, handle->speed[freedom], top_speed(handle, freedom));
        has_changed = has_changed || speed != handle->speed[freedom];
        handle->speed[freedom] = speed;
    }
    if (has_changed)
        set_speed(stage, handle);
}

bool handle_is_sound(const struct handle *handle)
{
    for (int freedom = 0; freedom < HANDLE_FREEDOM_COUNT; freedom++)
        if (!isfinite(handle->shown.aim[freedom]) ||
            !(fabs(handle->speed[freedom]) <= top_speed(handle, freedom)))
            return false;
    return true;
}
