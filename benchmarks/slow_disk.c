/* Preloaded into the server, so that each sync takes as long as on a school laptop's disk. */
#include <sys/syscall.h>
#include <unistd.h>

static int slowly(long call, int file) {
    usleep(10000);
    return syscall(call, file);
}

int fsync(int file) { return slowly(SYS_fsync, file); }
int fdatasync(int file) { return slowly(SYS_fdatasync, file); }
