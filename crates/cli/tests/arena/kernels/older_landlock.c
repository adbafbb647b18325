/* Preloaded, this lowers the version of Landlock that the kernel reports to LANDLOCK_ABI. The
 * kernel enforces only the rights that it is asked for, so it then acts as an older one does. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <sys/syscall.h>

enum { ASK_FOR_VERSION = 1 };

long syscall(long call, long a, long b, long c, long d, long e, long f) {
    long (*real)(long, ...) = dlsym(RTLD_NEXT, "syscall");
    long result = real(call, a, b, c, d, e, f);
    int is_version = call == SYS_landlock_create_ruleset && (int)c == ASK_FOR_VERSION;
    return is_version && result > LANDLOCK_ABI ? LANDLOCK_ABI : result;
}
