#include "tui/terminal/signals.h"

#include "base/memory.h"
#include "tui/terminal/tty.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>

enum role { ROLE_END, ROLE_CRASH, ROLE_FLAG };

static const struct {
    int number;
    enum role role;
    enum signal_flag flags;
} caught[] = {
    {SIGHUP, ROLE_END},
    {SIGINT, ROLE_END},
    {SIGQUIT, ROLE_END},
    {SIGTERM, ROLE_END},
    {SIGALRM, ROLE_END},
    {SIGUSR1, ROLE_END},
    {SIGUSR2, ROLE_END},
    {SIGXCPU, ROLE_END},
    {SIGABRT, ROLE_CRASH},
    {SIGBUS, ROLE_CRASH},
    {SIGFPE, ROLE_CRASH},
    {SIGILL, ROLE_CRASH},
    {SIGSEGV, ROLE_CRASH},
    {SIGWINCH, ROLE_FLAG, SIGNAL_RESIZED},
    {SIGTSTP, ROLE_FLAG, SIGNAL_SUSPEND},
    {SIGCONT, ROLE_FLAG, SIGNAL_CONTINUED},
};

static struct {
    struct sigaction previous[COUNT_OF(caught)];
    struct wakeup_fd wakeup;
    bool catching;
    atomic_uint flags;
    atomic_int ending;
} signals;

/* A fault happens again on return, and so reaches a debugger or a core file as it was. */
static void crash(size_t index, const siginfo_t *information)
{
    tty_restore();
    sigaction(caught[index].number, &signals.previous[index], NULL);
    if (information->si_code <= 0)
        raise(caught[index].number);
}

static void handle(int number, siginfo_t *information, void *context)
{
    (void)context;
    int saved_errno = errno;
    size_t index = 0;
    while (caught[index].number != number)
        index++;
    enum role role = caught[index].role;
    if (role == ROLE_CRASH)
        crash(index, information);
    else if (role == ROLE_END)
        atomic_compare_exchange_strong(&signals.ending, &(int){0}, number);
    else
        atomic_fetch_or(&signals.flags, caught[index].flags);
    wakeup_fd_signal(&signals.wakeup);
    errno = saved_errno;
}

bool signals_open(struct error *error)
{
    signals.flags = 0;
    signals.ending = 0;
    return wakeup_fd_open(&signals.wakeup, error);
}

void signals_close(bool hung_up)
{
    for (size_t i = 0; i < COUNT_OF(caught); i++)
        if (hung_up && caught[i].number == SIGHUP)
            signals.previous[i] = (struct sigaction){.sa_handler = SIG_IGN};
    signals_release();
    wakeup_fd_close(&signals.wakeup);
}

void signals_catch(void)
{
    struct sigaction action = {.sa_sigaction = handle,
                               .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};
    for (size_t i = 0; !signals.catching && i < COUNT_OF(caught); i++) {
        sigaction(caught[i].number, NULL, &signals.previous[i]);
        if (signals.previous[i].sa_handler != SIG_IGN || caught[i].number == SIGWINCH)
            sigaction(caught[i].number, &action, NULL);
    }
    signals.catching = true;
}

void signals_release(void)
{
    for (size_t i = 0; signals.catching && i < COUNT_OF(caught); i++)
        sigaction(caught[i].number, &signals.previous[i], NULL);
    signals.catching = false;
}

const struct wakeup_fd *signals_wakeup(void)
{
    return &signals.wakeup;
}

unsigned signals_take_flags(void)
{
    return atomic_exchange(&signals.flags, 0);
}

int signals_ending(void)
{
    return signals.ending;
}

void signals_stop(bool whole_job)
{
    struct sigaction ours;
    sigaction(SIGTSTP, NULL, &ours);
    if (ours.sa_handler == SIG_IGN)
        return;
    signal(SIGTSTP, SIG_DFL);
    if (whole_job)
        kill(0, SIGTSTP);
    else
        raise(SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
}
