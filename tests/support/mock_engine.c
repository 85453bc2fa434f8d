// A scripted engine for tests. It speaks UCI, plays the first legal move, and misbehaves as its
// arguments say:
//
//   ACTION        on every search      ACTION@TEXT   when the position command holds TEXT
//   ACTION%N      on about one position in N, always the same ones
//   say=LINE      print LINE before each move ('|' separates lines)
//   option=TEXT   declare "option name TEXT"      pids=FILE   append process ids to FILE
//   delay=MS      think that long                 start=MS    be that slow to get ready
//   clock-only=ACTION   think a thirtieth of the clock, and without one hang, crash or rush
//   no-uciok, hang-at-once, ignore-quit, with-child, latin1, dribble, stderr, twice, scores
//
// Actions: crash, exit=STATUS, hang, flood, endless-line, illegal, none, late, close-output,
// refuse; and after the move close-input, leave (exit) and doze (answer nothing more).
#include "chess/fen.h"
#include "chess/moves.h"
#include "chess/notation.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char **script;
static Position position;
static char position_command[8192];

static bool has(const char *word) {
    return g_strv_contains((const char *const *)script, word);
}

static const char *value_of(const char *prefix) {
    for (char **word = script; *word; word++)
        if (g_str_has_prefix(*word, prefix))
            return *word + strlen(prefix);
    return NULL;
}

static bool is_due(const char *action) {
    const char *condition = value_of(action);
    if (!condition)
        return false;
    if (*condition == '%')
        return position_hash(&position) % g_ascii_strtoull(condition + 1, NULL, 10) == 0;
    return *condition != '@' || strstr(position_command, condition + 1);
}

static void sleep_for(const char *milliseconds) {
    if (milliseconds)
        g_usleep(1000 * g_ascii_strtoull(milliseconds, NULL, 10));
}

static void hang(void) {
    for (;;)
        g_usleep(G_USEC_PER_SEC);
}

static void note_pid(void) {
    FILE *file = value_of("pids=") ? fopen(value_of("pids="), "a") : NULL;
    if (file) {
        fprintf(file, "%d\n", (int)getpid());
        fclose(file);
    }
}

#ifdef G_OS_WIN32
#include <windows.h>

// Wine now and then hangs in its handling of a real access violation.
static void crash(void) {
    TerminateProcess(GetCurrentProcess(), STATUS_ACCESS_VIOLATION);
}

static void start_child(char *program) {
    g_autofree char *pids = g_strconcat("pids=", value_of("pids="), NULL);
    _spawnl(_P_NOWAIT, program, "mock_engine", "hang-at-once", pids, NULL);
}
#else
static void crash(void) {
    raise(SIGKILL);
}

static void start_child(G_GNUC_UNUSED char *program) {
    if (fork() == 0) {
        note_pid();
        hang();
    }
}
#endif

static void greet(void) {
    printf("id name %s\n", has("latin1") ? "M\xf6"
                                           "ck \033[31m"
                                         : "Mock");
    for (char **word = script; *word; word++)
        if (g_str_has_prefix(*word, "option="))
            printf("option name %s\n", *word + strlen("option="));
    if (!has("no-uciok"))
        puts("uciok");
}

static void set_position(const char *command) {
    g_strlcpy(position_command, command, sizeof position_command);
    const char *text = command + strlen("position fen ");
    if (!fen_read(&text, &position, NULL, NULL))
        abort();
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    Move move;
    for (char **word = words; *word; word++)
        if (move_parse(&position, *word, &move) == MOVE_PARSED)
            position = position_after(&position, move);
}

static void misbehave(void) {
    if (is_due("crash")) {
        puts("info string about to crash");
        fflush(stdout);
        crash();
    }
    if (is_due("exit="))
        _exit((int)g_ascii_strtoll(value_of("exit="), NULL, 10));
    if (is_due("close-output"))
        close(STDOUT_FILENO);
    if (is_due("hang") || is_due("close-output"))
        hang();
    if (is_due("refuse"))
        puts("info string Invalid FEN");
    if (is_due("late"))
        sleep_for("1500");
    while (is_due("flood"))
        printf("info string %01000d\n", 0);
    while (is_due("endless-line"))
        printf("%01000d", 0);
}

static void use_only_the_clock(const char *go) {
    const char *clock = strstr(go, position.turn == WHITE ? "wtime " : "btime ");
    if (clock)
        g_usleep(1000 * g_ascii_strtoull(clock + strlen("wtime "), NULL, 10) / 30);
    else if (has("clock-only=hang"))
        hang();
    else if (has("clock-only=crash"))
        _exit(101);
}

static void misbehave_after_move(void) {
    if (is_due("close-input"))
        close(STDIN_FILENO);
    fflush(stdout);
    if (is_due("leave"))
        _exit(0);
    if (is_due("doze") || is_due("close-input"))
        hang();
}

static void search(void) {
    misbehave();
    sleep_for(value_of("delay="));
    if (value_of("say=")) {
        g_autofree char *lines = g_strdelimit(g_strdup(value_of("say=")), "|", '\n');
        puts(lines);
    }
    MoveText legal = move_coordinates(moves_pick(&position, 0));
    const char *move = is_due("illegal") ? "a1h7" : is_due("none") ? "(none)" : legal.text;
    if (has("scores"))
        printf("info depth 1 score cp %u pv %s\n", position_hash(&position) % 100, legal.text);
    FILE *out = has("stderr") ? stderr : stdout;
    if (has("dribble")) {
        fputs("  best", out);
        fflush(out);
        sleep_for("2");
        fprintf(out, "move   %s\r\n", move);
        return;
    }
    for (int times = has("twice") ? 2 : 1; times > 0; times--)
        fprintf(out, "bestmove %s\n", move);
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    script = argv + 1;
    note_pid();
    if (has("with-child"))
        start_child(argv[0]);
    if (has("hang-at-once"))
        hang();
    bool is_ready = false;
    for (char line[sizeof position_command]; fgets(line, sizeof line, stdin); fflush(stdout)) {
        g_strchomp(line);
        if (g_str_equal(line, "uci")) {
            greet();
        } else if (g_str_equal(line, "isready")) {
            sleep_for(is_ready ? NULL : value_of("start="));
            is_ready = true;
            puts("readyok");
        } else if (g_str_has_prefix(line, "position fen ")) {
            set_position(line);
        } else if (g_str_has_prefix(line, "go")) {
            if (value_of("clock-only="))
                use_only_the_clock(line);
            search();
            misbehave_after_move();
        } else if (g_str_equal(line, "quit")) {
            break;
        }
    }
    if (has("ignore-quit"))
        hang();
    return 0;
}
