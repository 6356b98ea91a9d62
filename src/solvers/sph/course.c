#include "solvers/sph/course.h"

#include "solvers/sph/sine.h"

#define RADIANS_PER_DEGREE (PI / 180)

/* In cells a step: how fast a body goes to a target if given no time, and at most if pulled. */
#define HURRY 2.0
#define PULL_SPEED 3.0F

/* The frequency of the spring that pulls a body, in radians a step. */
#define PULL_RATE 0.3

/* The hand that pulls is this many times the body's mass, so that a full cup does not sag. */
#define HAND_MASS 40.0F

/* Easing in and out, a body reaches this many times its mean speed. */
#define EASE_PEAK 1.5

/* Keeps what a scene may ask for within what a float can square. */
static double bounded(double value)
{
    return fmin(fmax(value, -SHAPE_REACH), SHAPE_REACH);
}

void course_set(struct body *body, const struct drive *drive, const struct sph_settings *settings)
{
    bool relative = drive->mode == DRIVE_PATH;
    double target[3];
    struct course course = {
        .mode = drive->mode,
        .turn = (drive->has_angle ? bounded(drive->angle) * RADIANS_PER_DEGREE : body->angle) -
                (relative ? body->angle : 0),
        .spin = bounded(drive->spin) * RADIANS_PER_DEGREE,
        .sway = sph_settings_point(settings, bounded(drive->sway[AXIS_X]),
                                   bounded(drive->sway[AXIS_Y]), bounded(drive->sway[AXIS_Z])),
        .rock = bounded(drive->rock) * RADIANS_PER_DEGREE,
        .period = drive->period > 0 ? fmax(bounded(drive->period), settings->tick) : 1,
    };
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        target[axis] = drive->has_target[axis] ? bounded(drive->target[axis]) : body->centre[axis];
        target[axis] -= relative ? body->centre[axis] : 0;
        course.velocity[axis] = bounded(drive->velocity[axis]);
    }
    course.target = sph_settings_point(settings, target[AXIS_X], target[AXIS_Y], target[AXIS_Z]);

    double way = body_speed(body, course.target, arrow_of(0, 0, (float)course.turn));
    double steps = drive->over > 0 ? bounded(drive->over) : way / HURRY;
    course.duration =
        fmax(fmax(steps, 1) * settings->tick, EASE_PEAK * way / settings->speed_limit);
    body->course = course;
}

float course_speed(const struct body *body, const struct sph_settings *settings)
{
    const struct course *course = &body->course;
    if (course->mode != DRIVE_PATH)
        return body_speed(body, body->velocity, body->spin);
    double speed = body_speed(body, sph_settings_velocity(settings, course->velocity),
                              arrow_of(0, 0, (float)course->spin));
    speed += body_speed(body, course->sway, arrow_of(0, 0, (float)course->rock)) * 2 * PI /
             course->period;
    if (course->elapsed < course->duration)
        speed += body_speed(body, course->target, arrow_of(0, 0, (float)course->turn)) * EASE_PEAK /
                 course->duration;
    return (float)fmin(speed, settings->speed_limit);
}

bool course_is_under_way(const struct body *body, const struct sph_settings *settings)
{
    return body->course.mode == DRIVE_PATH && course_speed(body, settings) > 0;
}

static double ease(double share)
{
    return share < 1 ? share * share * (3 - 2 * share) : 1;
}

static void follow_path(const struct body *body, struct sph_body *placed,
                        const struct sph_settings *settings, float dt)
{
    const struct course *course = &body->course;
    double now = course->elapsed;
    double easing = (ease((now + dt) / course->duration) - ease(now / course->duration)) / dt;
    double swinging =
        (sine_of_turns((now + dt) / course->period) - sine_of_turns(now / course->period)) / dt;
    struct arrow velocity = sph_settings_velocity(settings, course->velocity);
    velocity = arrow_advance(velocity, course->target, (float)easing);
    velocity = arrow_advance(velocity, course->sway, (float)swinging);
    struct arrow spin =
        arrow_of(0, 0, (float)(course->spin + course->turn * easing + course->rock * swinging));
    float share =
        settings->speed_limit / max_float(body_speed(body, velocity, spin), settings->speed_limit);
    placed->velocity = arrow_scale(velocity, share);
    placed->spin = arrow_scale(spin, share);
}

/* A critically damped spring: the velocity nears one that is in proportion to the way left. */
static void pull(const struct body *body, struct sph_body *placed,
                 const struct sph_settings *settings, float dt)
{
    float rate = (float)(PULL_RATE / settings->tick);
    float most = min_float(PULL_SPEED / (float)settings->tick, settings->speed_limit);
    float share = 2 * rate * dt / (1 + 2 * rate * dt);
    struct arrow way = sph_offset(&settings->rules, body->course.target, placed->centre);
    struct arrow turn = arrow_of(0, 0, (float)(body->course.turn - body->angle));
    struct arrow velocity = arrow_limit(arrow_scale(way, rate / 2), most, 3);
    struct arrow spin = arrow_limit(arrow_scale(turn, rate / 2), most / body->radius, 3);
    placed->velocity =
        arrow_advance(placed->velocity, arrow_subtract(velocity, placed->velocity), share);
    placed->spin = arrow_advance(placed->spin, arrow_subtract(spin, placed->spin), share);
}

static void stiffen(struct sph_body *placed, float give)
{
    placed->lightness *= give;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        placed->turning[axis] = arrow_scale(placed->turning[axis], give);
}

void course_steer(const struct body *body, struct sph_body *placed,
                  const struct sph_settings *settings, float dt)
{
    if (body->course.mode == DRIVE_PATH) {
        follow_path(body, placed, settings, dt);
        stiffen(placed, 0);
    } else if (body->course.mode == DRIVE_PULL) {
        pull(body, placed, settings, dt);
        stiffen(placed, 1 / HAND_MASS);
    } else {
        placed->velocity = arrow_advance(placed->velocity, settings->gravity, dt);
        placed->is_free = true;
    }
}
