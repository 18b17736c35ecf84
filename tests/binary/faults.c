/* Preloaded into the binary, this makes the disk behave like a shared folder or a memory stick, or kills the process.
   FAULT names what goes wrong: "folder-fsync", "fchmod", "flock", or "kill" just before the rename numbered COUNT. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define REAL(name, ...) ((int (*)(__VA_ARGS__))dlsym(RTLD_NEXT, name))

static int is_fault(const char *name) { return strcmp(getenv("FAULT"), name) == 0; }

static int fail(int error) {
    errno = error;
    return -1;
}

int fsync(int file) {
    struct stat status;
    if (is_fault("folder-fsync") && fstat(file, &status) == 0 && S_ISDIR(status.st_mode)) return fail(EINVAL);
    return REAL("fsync", int)(file);
}

int fchmod(int file, mode_t mode) {
    return is_fault("fchmod") ? fail(EOPNOTSUPP) : REAL("fchmod", int, mode_t)(file, mode);
}

int flock(int file, int operation) {
    return is_fault("flock") ? fail(ENOLCK) : REAL("flock", int, int)(file, operation);
}

int rename(const char *from, const char *to) {
    static int renames;
    if (is_fault("kill") && ++renames == atoi(getenv("COUNT"))) raise(SIGKILL);
    return REAL("rename", const char *, const char *)(from, to);
}
