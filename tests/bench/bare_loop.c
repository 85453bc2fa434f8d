// The least that any program must do to ask an engine about each position of an EPD file: the same
// two round trips over pipes, and nothing else. Usage: bare_loop SUITE ENGINE
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static FILE *to_engine, *from_engine;

static void await(const char *word) {
    char line[4096];
    fflush(to_engine);
    while (fgets(line, sizeof line, from_engine) && strncmp(line, word, strlen(word)) != 0)
        continue;
}

int main(int argc, char **argv) {
    int down[2], up[2];
    FILE *suite = argc == 3 ? fopen(argv[1], "r") : NULL;
    if (!suite || pipe(down) != 0 || pipe(up) != 0)
        return 2;
    if (fork() == 0) {
        dup2(down[0], STDIN_FILENO);
        dup2(up[1], STDOUT_FILENO);
        execv(argv[2], argv + 2);
        _exit(2);
    }
    to_engine = fdopen(down[1], "w");
    from_engine = fdopen(up[0], "r");
    fputs("uci\n", to_engine);
    await("uciok");
    for (char line[4096]; fgets(line, sizeof line, suite);) {
        fputs("ucinewgame\nisready\n", to_engine);
        await("readyok");
        fprintf(to_engine, "position fen %.*s 0 1\ngo movetime 1000\n",
                (int)(strstr(line, " bm ") - line), line);
        await("bestmove");
    }
    fputs("quit\n", to_engine);
    fflush(to_engine);
    wait(NULL);
    return 0;
}
