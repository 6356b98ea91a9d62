/* The simulation thread of `silt play`. It owns the runner and steps it at a watchable pace.
 * Messages reach it through a queue that loses nothing; frames leave through a mailbox in which the
 * newest wins. No call here waits for a step. */
#ifndef SILT_RUNNER_LIVE_H
#define SILT_RUNNER_LIVE_H

#include "base/wakeup_fd.h"
#include "runner/runner.h"

/* The world at one moment, with all that the screen shows of it. */
struct world_frame {
    struct view view;
    struct view overview; /* of the whole world, if it was asked for */
    struct simulation_summary summary;
    struct game_status game;
    struct material_table materials;
    struct record record; /* statistics, if they were asked for; renewed four times a second */
    struct inspection inspected;        /* the cell that was asked for */
    char scene[SCENE_NAME_SIZE];        /* what was opened, as given */
    char bodies[BODY_LIMIT][NAME_SIZE]; /* names by number; empty where there is none */
    uint64_t opening;                   /* rises each time that a world is opened or restarted */
    uint64_t messages_done;             /* how many messages it reflects */
    bool paused;
    bool slow;    /* the world cannot keep up with its speed */
    bool filming; /* a GIF is being recorded */
    double rate;  /* steps a second, as measured */
};

/* What the screen wants to see. */
struct frame_request {
    struct view_request view;
    struct view_request overview; /* a stride of 0 asks for none */
    bool statistics;
    int inspect[3];
    double frame_rate; /* frames a second, at most */
};

enum notice_kind {
    NOTICE_REMARK,
    NOTICE_ERROR,
    NOTICE_QUIT, /* the `quit` command or --steps has ended the run */
};

struct notice {
    enum notice_kind kind;
    char text[ERROR_TEXT_SIZE];
};

struct live;

/* Starts the thread, which has the runner until live_stop(). `frame_wakeup` is signalled for each
 * frame and `notice_wakeup` for each notice. */
struct live *live_start(struct runner *runner, bool paused, const struct wakeup_fd *frame_wakeup,
                        const struct wakeup_fd *notice_wakeup, struct error *error);

/* Carries out the messages still queued, and ends the thread. */
void live_stop(struct live *live);

/* Messages, from one thread. Each returns its number, to compare with `messages_done`; a failure
 * comes back as a notice. A command is any line that the prompt takes. */
uint64_t live_command(struct live *live, const char *format, ...) PRINTF_LIKE(2, 3);
uint64_t live_pause(struct live *live, bool paused);
uint64_t live_restart(struct live *live);

/* Opens what SCENE on the command line may name; `fit` is the size for a 2D world without one. */
uint64_t live_open(struct live *live, const char *scene, const int fit[2]);

/* Starts recording a GIF, or with NULL finishes it. */
uint64_t live_film(struct live *live, const char *path);

/* Autosaves now, then gives NOTICE_QUIT, or NOTICE_ERROR if the world could not be saved. */
uint64_t live_leave(struct live *live);

/* From any thread. A new frame follows, even if the world is paused. */
void live_request_frame(struct live *live, const struct frame_request *request);

/* The newest frame, the caller's until it gets another; NULL if there is none new. One thread. */
const struct world_frame *live_take_frame(struct live *live);

/* The oldest notice not yet taken, if any. */
bool live_take_notice(struct live *live, struct notice *notice);

#endif
