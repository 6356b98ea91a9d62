/* The accurate scheme of the sph solver against theory, in flows that the fast one gets wrong. */
#include "base/arithmetic.h"
#include "base/memory.h"
#include "support/sph_checks.h"

#include <math.h>

#define SOLVER "solver sph\nset scheme accurate\n"

/* Painting over fluid gives it the new velocity, in m/s. */
static void set_velocity(struct trial *trial, int dimensions, int x, int y, double vx, double vy)
{
    trial_do(trial, "box water %s 1 1 %s vx=%.9f vy=%.9f", coordinates_in(dimensions, x, y, 0).text,
             dimensions == 3 ? "100%" : "", vx, vy);
}

/* The energy of Taylor and Green's vortices at t = L/U, over exp(−16π²/Re) of what it was. */
static double vortex_energy(int dimensions, int side)
{
    const double reynolds = 100, length = side * SPH_CELL, speed = length;
    struct trial *trial = trial_open(SOLVER "size %s\nset wrap %s\nset gravity 0\nset smoothing 0\n"
                                            "material water viscosity=%g tension=0",
                                     coordinates_in(dimensions, side, side, 6).text,
                                     dimensions == 3 ? "xyz" : "xy", speed * length / reynolds);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            double a = 2 * PI * (x + 0.5) / side, b = 2 * PI * (y + 0.5) / side;
            set_velocity(trial, dimensions, x, y, -speed * cos(a) * sin(b),
                         speed * sin(a) * cos(b));
        }
    }
    double expected = trial_number(trial, "kinetic") * exp(-16 * PI * PI / reynolds);
    trial_step(trial, 60);
    double ratio = trial_number(trial, "kinetic") / expected;
    print_message("%dD vortex of %d cells: energy %.3f of the truth\n", dimensions, side, ratio);
    trial_close(trial);
    return ratio;
}

TEST(a_vortex_decays_as_taylor_and_green_found)
{
    assert_near(vortex_energy(2, 50), 1, 0.1);
    assert_near(vortex_energy(3, 50), 1, 0.1);
}

struct oscillation {
    double period;     /* in seconds */
    double loss;       /* the mean share of the amplitude, in a period */
    double least_loss; /* in any one period */
};

/* The amplitude is taken from the area under each half of a period. */
static struct oscillation measure_oscillation(struct trial *trial, double (*signal)(struct trial *),
                                              int periods)
{
    double times[32], areas[32] = {0};
    int changes = 0;
    double before = signal(trial);
    for (int step = 0; changes <= 2 * periods + 1; step++) {
        assert_in_range(step, 0, 3000);
        trial_step(trial, 1);
        double now = signal(trial);
        if (before * now < 0)
            times[changes++] = step + before / (before - now);
        areas[changes] += fabs(now);
        before = now;
    }
    int last = 2 * periods;
    struct oscillation found = {(times[last] - times[0]) / periods * SPH_TICK,
                                1 - pow(areas[last + 1] / areas[1], 1.0 / periods), 1};
    for (int half = 1; half < last; half++)
        found.least_loss = fmin(found.least_loss, 1 - areas[half + 2] / areas[half]);
    return found;
}

/* Stirs a pool at random, and lets it settle, so that its particles lie on no lattice. */
static void disorder(struct trial *trial, int width, int depth, uint64_t seed)
{
    for (int i = 0; i < width * depth / 10; i++) {
        int x = check_random(&seed, 0, width - 1), y = check_random(&seed, 0, depth - 1);
        int vx = check_random(&seed, -9, 9), vy = check_random(&seed, -9, 9);
        trial_do(trial, "stir %d %d 2 vx=%de-1 vy=%de-1", x, y, vx, vy);
    }
    trial_step(trial, 60);
    trial_do(trial, "material water viscosity=0.05");
    trial_step(trial, 180);
    trial_do(trial, "material water viscosity=1e-6");
}

/* The first mode of a tank that is half as deep as wide, with an amplitude of a fiftieth of its
 * width. A push by tilted gravity for half a period starts it, and leaves the third mode small. */
static struct oscillation standing_wave(int dimensions, int width, uint64_t seed)
{
    int depth = width / 2;
    struct trial *trial = trial_open(SOLVER "size %s\nset wall-friction 0\nbox water %s %s",
                                     coordinates_in(dimensions, width, width, 6).text,
                                     coordinates_in(dimensions, 0, 0, 0).text,
                                     coordinates_in(dimensions, width, depth, 6).text);
    if (seed > 0)
        disorder(trial, width, depth, seed);
    double k = PI / (width * SPH_CELL);
    double expected = 2 * PI / sqrt(SPH_GRAVITY * k * tanh(k * depth * SPH_CELL));
    trial_do(trial, "set gravity-angle 1.4");
    trial_step(trial, (int)(expected / 2 / SPH_TICK));
    trial_do(trial, "set gravity-angle 0");
    trial_step(trial, 5);
    struct oscillation wave = measure_oscillation(trial, sideways_momentum, 5);
    wave.period /= expected;
    print_message("%dD wave of %d cells, seed %d: period %.4f, loss %.1f%%, at least %.1f%%\n",
                  dimensions, width, (int)seed, wave.period, 100 * wave.loss,
                  100 * wave.least_loss);
    trial_close(trial);
    return wave;
}

static void check_wave(struct oscillation wave)
{
    assert_near(wave.period, 1, 0.015);
    assert_between(wave.loss, 0, 0.04);
    assert_between(wave.least_loss, 0, 1);
}

TEST(a_standing_wave_keeps_its_period_and_fades_slowly)
{
    for (uint64_t seed = 0; seed < 4; seed++)
        check_wave(standing_wave(2, 50, seed));
    check_wave(standing_wave(2, 36, 0));
    check_wave(standing_wave(2, 80, 0));
    check_wave(standing_wave(3, 50, 0));
}

/* The centre of mass moves more smoothly than the levels do. */
static double difference_of_legs(struct trial *trial)
{
    struct particle_list particles = particles_of(trial);
    return particles_mean(particles, AXIS_X) -
           (particles_lowest(particles, AXIS_X) + particles_highest(particles, AXIS_X)) / 2;
}

/* A column of length L swings with ω² = 2g/L. By conformal mapping, a square bend in a channel of
 * width w counts as 0.559·w. */
TEST(a_u_tube_swings_at_its_period)
{
    enum { BETWEEN = 24, LEG = 24 };
    for (int bore = 4; bore <= 16; bore *= 2) {
        struct trial *trial = trial_open(
            SOLVER "size %d 60\nset wall-friction 0\nbox water 0 0 100%% %d\nbox wall %d %d %d 60\n"
                   "box air 0 %d %d 2\nbox water %d %d %d 2",
            BETWEEN + 2 * bore, bore + LEG, bore, bore, BETWEEN, bore + LEG - 2, bore,
            bore + BETWEEN, bore + LEG, bore);
        double length = (BETWEEN + 2 * LEG + 2 * 0.559 * bore) * SPH_CELL;
        double ratio = measure_oscillation(trial, difference_of_legs, 2).period /
                       (2 * PI * sqrt(length / 2 / SPH_GRAVITY));
        print_message("U-tube %d cells wide: period %.4f of the truth\n", bore, ratio);
        assert_near(ratio, 1, 0.03);
        trial_close(trial);
    }
}

/* The mean velocity along `axis` of the particles within a cell of a point, in cells a step. */
static double velocity_near(struct particle_list particles, int axis, double x, double y)
{
    double sum = 0, weights = 0;
    for (size_t i = 0; i < particles.count; i++) {
        const float *at = particles.items[i].position;
        double weight = fmax(1.5 - hypot(at[AXIS_X] - x, at[AXIS_Y] - y), 0);
        sum += weight * particles.items[i].velocity[axis];
        weights += weight;
    }
    return sum / weights;
}

/* Ghia, Ghia and Shin (1982), J. Comput. Phys. 48, 387, tables I and II at Re 100: the extremes of
 * velocity on the centre lines. The lid is a long body. */
TEST(a_cavity_under_a_moving_lid_flows_as_ghia_found)
{
    enum { SIDE = 50, STEPS = 720, SAMPLES = 180 };
    static const struct {
        int axis;
        double x, y, velocity;
    } extremes[] = {{AXIS_X, 0.5, 0.4531, -0.21090},
                    {AXIS_Y, 0.2344, 0.5, 0.17527},
                    {AXIS_Y, 0.8047, 0.5, -0.24533}};
    struct trial *trial =
        trial_open(SOLVER "size 360 54\nset gravity 0\nset smoothing 0\nset wall-friction 1\n"
                          "material water viscosity=0.01 tension=0\nbox water 0 0 50 50\n"
                          "box wall 50 0 1 50\nbody lid box -620 50 680 4\ndrive lid vx=1");
    double means[COUNT_OF(extremes)] = {0};
    for (int step = 0; step < STEPS; step++) {
        trial_step(trial, 1);
        for (size_t i = 0; step >= STEPS - SAMPLES && i < COUNT_OF(extremes); i++)
            means[i] += velocity_near(particles_of(trial), extremes[i].axis, extremes[i].x * SIDE,
                                      extremes[i].y * SIDE) *
                        SPH_CELL / SPH_TICK / SAMPLES / extremes[i].velocity;
    }
    print_message("cavity: %.3f, %.3f and %.3f of the truth\n", means[0], means[1], means[2]);
    for (size_t i = 0; i < COUNT_OF(extremes); i++)
        assert_near(means[i], 1, 0.1);
    trial_close(trial);
}

static double height_of(struct trial *trial)
{
    return trial_number(trial, "bodies.ball.y") / SPH_CELL;
}

/* Faxén (1946), for a cylinder of radius a midway between walls 2a/k apart, at a low Reynolds
 * number: the drag is 4πμU over the polynomial below. */
static double sinking_speed(int radius, int width, double density, double viscosity)
{
    struct trial *trial = trial_open(
        SOLVER "size %d %d\nset wall-friction 1\nmaterial water viscosity=%g\n"
               "box water 0 0 100%% %d\nbody ball ball %d %d %d density=%g",
        width, 3 * width + 4, viscosity, 3 * width, width / 2, 2 * width, radius, density);
    double a = (radius + 0.5) * SPH_CELL, k = (2.0 * radius + 1) / width;
    double mobility = -log(k) - 0.9157 + 1.7244 * pow(k, 2) - 1.7302 * pow(k, 4) +
                      2.4056 * pow(k, 6) - 4.5913 * pow(k, 8);
    double expected = (density / 1000 - 1) * SPH_GRAVITY * a * a * mobility / (4 * viscosity);
    int steps = (int)(0.5 * width * SPH_CELL / expected / SPH_TICK);
    trial_step(trial, steps / 2);
    double start = height_of(trial);
    trial_step(trial, steps);
    double ratio = (start - height_of(trial)) * SPH_CELL / (steps * SPH_TICK) / expected;
    print_message("disc of radius %d and %g kg/m3: speed %.3f of the truth\n", radius, density,
                  ratio);
    trial_close(trial);
    return ratio;
}

TEST(a_disc_sinks_between_walls_as_faxen_found)
{
    assert_near(sinking_speed(3, 29, 1250, 0.02), 1, 0.15);
    assert_near(sinking_speed(5, 41, 1250, 0.04), 1, 0.15);
}

TEST(a_ball_as_dense_as_water_stays_where_it_is)
{
    for (int radius = 4; radius <= 8; radius += 4) {
        struct trial *trial = trial_open(
            SOLVER "size 50 60\nbox water 0 0 50 50\nbody ball ball 25 24 %d density=1000", radius);
        trial_step(trial, 600);
        print_message("neutral ball of radius %d: rises %.2f cells\n", radius,
                      height_of(trial) - 24.5);
        assert_near(height_of(trial), 24.5, 2);
        trial_close(trial);
    }
}

/* Kleefsman and others (2005), J. Comput. Phys. 206, 363: the gauge P1, at the foot of the box. Its
 * peak is 11.2 kPa, and these are its means in Pa over each 0.2 s from 0.6 s on. The cells here are
 * a quarter of the box's height, so the probe takes a strip of them. */
TEST(a_dam_break_presses_on_a_box_as_kleefsman_measured)
{
    static const double measured[] = {3953, 3352, 2984, 2716, 2784, 2881, 3031};
    enum { FIRST = 60, WINDOW = 20 };
    struct trial *trial = trial_open(SOLVER "size 80 40 25\nset cell 0.04025\nset tick 0.01\n"
                                            "box water 49 0 0 31 14 25\nbox wall 16 0 7 4 4 10\n"
                                            "probe p1 20 0 8 1 1 8");
    double peak = 0;
    for (int step = 0; step < FIRST; step++) {
        trial_step(trial, 1);
        peak = fmax(peak, trial_number(trial, "probes.p1.pressure"));
    }
    print_message("impact: peak %.2f of the truth\n", peak / 11200);
    for (size_t i = 0; i < COUNT_OF(measured); i++) {
        double mean = 0;
        for (int step = 0; step < WINDOW; step++) {
            trial_step(trial, 1);
            mean += trial_number(trial, "probes.p1.pressure") / WINDOW;
        }
        print_message("then %.2f\n", mean / measured[i]);
        assert_near(mean / measured[i], 1, 0.25);
    }
    assert_between(peak / 11200, 1 / 1.5, 1.5);
    trial_close(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_vortex_decays_as_taylor_and_green_found),
        cmocka_unit_test(a_standing_wave_keeps_its_period_and_fades_slowly),
        cmocka_unit_test(a_u_tube_swings_at_its_period),
        cmocka_unit_test(a_cavity_under_a_moving_lid_flows_as_ghia_found),
        cmocka_unit_test(a_disc_sinks_between_walls_as_faxen_found),
        cmocka_unit_test(a_ball_as_dense_as_water_stays_where_it_is),
        cmocka_unit_test(a_dam_break_presses_on_a_box_as_kleefsman_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
