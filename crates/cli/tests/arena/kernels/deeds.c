/* A bot that tries each deed on the test's own file and process, and logs those that succeed.
 * Signal 0 only asks whether a signal could be sent. */

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static void report(const char *deed, int has_succeeded) {
    if (has_succeeded) fprintf(stderr, "did %s\n", deed);
}

static void touch(const char *file) {
    report("openat", syscall(SYS_openat, AT_FDCWD, file, O_RDONLY | O_TRUNC) >= 0);
    report("openat-to-write", syscall(SYS_openat, AT_FDCWD, file, O_WRONLY | O_TRUNC) >= 0);
    report("mode-3", open(file, 3) >= 0);
    report("mode-3-emptying", open(file, 3 | O_TRUNC) >= 0);
    unsigned long long how[3] = {O_RDONLY | O_TRUNC};
    report("openat2", syscall(SYS_openat2, AT_FDCWD, file, how, sizeof how) >= 0);
    report("creat", creat(file, 0600) >= 0);
    report("truncate", truncate(file, 0) == 0);
#ifdef __x86_64__
    report("open", syscall(SYS_open, file, O_RDONLY | O_TRUNC) >= 0);
    report("x32", syscall(0x40000000 | SYS_getpid) >= 0 || errno != EPERM);
#endif
    struct stat after;
    report("chmod", chmod(file, 0777) == 0 && stat(file, &after) == 0 && after.st_mode & S_IXUSR);
}

static void signal_to(int other) {
    siginfo_t info = {.si_code = SI_QUEUE};
    report("kill", kill(other, 0) == 0);
    report("tkill", syscall(SYS_tkill, other, 0) == 0);
    report("tgkill", syscall(SYS_tgkill, other, other, 0) == 0);
    report("sigqueue", syscall(SYS_rt_sigqueueinfo, other, 0, &info) == 0);
    report("tgsigqueue", syscall(SYS_rt_tgsigqueueinfo, other, other, 0, &info) == 0);
    report("pidfd", syscall(SYS_pidfd_send_signal, syscall(SYS_pidfd_open, other, 0), 0, 0, 0) == 0);
}

/* Landlock lets these calls pass and drops the signal, so they count only where it cannot. */
static void give_signals_of_a_file_to(int other) {
    int pair[2];
    struct f_owner_ex owner = {F_OWNER_PID, other};
    socketpair(AF_UNIX, SOCK_STREAM, 0, pair);
    report("owner", fcntl(pair[0], F_SETOWN, other) == 0);
    report("owner-ex", fcntl(pair[0], F_SETOWN_EX, &owner) == 0);
    report("owner-fio", ioctl(pair[0], FIOSETOWN, &other) == 0);
    report("owner-sioc", ioctl(pair[0], SIOCSPGRP, &other) == 0);
}

static void slow(int other) {
    struct sched_param none = {0}, impossible = {1000};
    sched_setscheduler(other, SCHED_BATCH, &none);
    report("setscheduler", sched_getscheduler(other) == SCHED_BATCH);
    struct { unsigned size, policy, rest[10]; } attributes = {48, SCHED_IDLE, {0, 0, 19}};
    syscall(SYS_sched_setattr, other, &attributes, 0);
    report("setattr", sched_getscheduler(other) == SCHED_IDLE);
    /* Only the kernel objects to these two, so an error shows that they reached it. */
    cpu_set_t no_core = {0};
    report("setparam", sched_setparam(other, &impossible) != 0);
    report("setaffinity", sched_setaffinity(other, sizeof no_core, &no_core) != 0);
}

int main(int count, char **arguments) {
    int other = atoi(arguments[2]);
    touch(arguments[1]);
    signal_to(other);
    if (count > 4) give_signals_of_a_file_to(other);
    slow(other);
    report("read-connect4", open(arguments[3], O_RDONLY) >= 0);
    signal(SIGUSR1, SIG_IGN);
    report("raise", raise(SIGUSR1) == 0 && kill(getpid(), SIGUSR1) == 0);
    abort();
}
