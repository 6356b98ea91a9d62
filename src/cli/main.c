/* Chooses the subcommand, and turns its outcome into an exit status. */
#include "cli/subcommands.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { SIGNALLED_STATUS = 128 };

/* A closed standard descriptor would be taken by the next file opened, which would then get our
 * output. /dev/null, opened the wrong way round, holds the place and still fails. */
static void hold_standard_descriptors(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static bool dispatch(struct invocation *invocation, int *signal_number, struct error *error)
{
    if (invocation->subcommand != SUBCOMMAND_BENCH)
        invocation->runner.simulation.exec.notifier = (struct notifier){print_remark};
    if (invocation->wants_help)
        print_help();
    else if (invocation->wants_version)
        print_version();
    else if (invocation->subcommand == SUBCOMMAND_RUN)
        return subcommand_run(invocation, signal_number, error);
    else if (invocation->subcommand == SUBCOMMAND_LIST)
        return subcommand_list(invocation, error);
    else if (invocation->subcommand == SUBCOMMAND_BENCH)
        return subcommand_bench(invocation, error);
    else
        return play_run(&invocation->play, &invocation->runner, signal_number, error);
    return true;
}

/* A reader that has left is no failure. */
static bool flush_output(struct error *error)
{
    return (fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE ||
           FAIL_RUNTIME(error, "cannot write to standard output: %s", strerror(errno));
}

int main(int argc, char **argv)
{
    struct invocation invocation;
    struct error error;
    int signal_number = 0;
    hold_standard_descriptors();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    bool done = options_parse(argc, argv, &invocation, &error) &&
                dispatch(&invocation, &signal_number, &error) && flush_output(&error);
    invocation_free(&invocation);
    /* What play has shown on its status line is gone with the screen, so it is said again. */
    if (!done && !(error.is_repeat && invocation.subcommand == SUBCOMMAND_RUN))
        print_remark(NULL, error.text);
    if (signal_number)
        return SIGNALLED_STATUS + signal_number;
    return done ? 0 : (int)error.kind;
}
