// Preloaded into the server and the runtime: keeps the bytes that malloc has given out in $IN_USE/PID.
#define _GNU_SOURCE
#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void *report(void *folder) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%d", (char *)folder, getpid());
    for (;; sleep(1)) {
        struct mallinfo2 heap = mallinfo2();
        FILE *file = fopen(path, "ae");
        if (!file) return NULL;
        fprintf(file, "%zu\n", heap.uordblks + heap.hblkhd);
        fclose(file);
    }
}

__attribute__((constructor)) static void start(int count, char **words) {
    int is_server = count > 1 && strstr(words[1], "mcp-computer-use");
    if (!getenv("IN_USE") || !(is_server || !strcmp(program_invocation_short_name, "computer-runtime"))) return;
    // Signals stay with the program's own threads.
    sigset_t all, own;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &own);
    pthread_t thread;
    pthread_create(&thread, NULL, report, strdup(getenv("IN_USE")));
    pthread_sigmask(SIG_SETMASK, &own, NULL);
}
