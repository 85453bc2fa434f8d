#include "cli/options/outputs.h"

#include "base/pattern.h"

#include <glib/gstdio.h>
#include <string.h>

enum { HEAD_BYTES = 1 << 20 };

#define EVERY_LINE(pattern) "\\A(?![\\s\\S]*^(?!" pattern ").)."
#define JSON_TEXT "\"(?:[^\"\\\\]++|\\\\.)*+\""
#define LISTED_POSITIONS EVERY_LINE(".*; Listed \"")
#define ANSWERS_CSV "\\Aid,(?:epoch,)?theme,fen,outcome,"
// chess_gpt_eval's own files have the same header.
#define GAMES_CSV "\\Agame_id,transcript,.*\\n(?:\\z|.*Event \"\"sts_rating)"

// An output that is not listed replaces nothing. A NULL command stands for all.
static struct {
    const char *command, *option;
    Pattern head;
} outputs[] = {
    {NULL, "html", {"\\A<!doctype html>\\n[\\s\\S]{0,1000}<title>sts_rating</title>"}},
    {NULL, "markdown", {"\\A(?:### Verdict on|## History of|## Leaderboard on) "}},
    // Games are added, so those of another program lose nothing.
    {NULL, "pgn", {"\\A(?:.*\\n){0,5}?\\W{0,3}\\[\\w+ +\"[^\"]|\\A\\s*1\\.\\s*[a-hN]"}},
    {NULL, "log-file", {"\\A\\d+ (?:>>|<<) "}},
    {"rate", "report-file", {"^(?:Engine|Model): .*\\n[\\s\\S]*^Number of positions in "}},
    {"rate", "csv", {ANSWERS_CSV}},
    {"rate", "log", {LISTED_POSITIONS}},
    {"rate",
     "export-prompts",
     {EVERY_LINE("(?!.*\"role\":\"assistant\")\\{\"id\":" JSON_TEXT
                 ",\"(?:messages\":\\[.*\\]|prompt\":" JSON_TEXT ")\\}$")}},
    {"rate", "export-batch", {"\\A\\{\"requests\":\\[|\\A\\{\"custom_id\":\"[^\"]*\",\"method\":"}},
    {"compare", "regressions", {LISTED_POSITIONS}},
    {"compare", "improvements", {LISTED_POSITIONS}},
    {"match", "csv", {GAMES_CSV}},
    {"report", "csv", {ANSWERS_CSV "|" GAMES_CSV "|\\Aboard,suite,rank,player,"}},
    {"build", "output", {EVERY_LINE("\\s*#|.*; c9 \".*; Ae \"")}},
    {"mine", "output", {"; c9 \".*; Ae \""}},
    {"mine", "csv", {"\\Aepd,move,eval,depth,pv,engine$"}},
    {"calibrate", "output", {"\\A\\{\\s*\"format\": \"sts_rating-calibration\""}},
    {"calibrate", "csv", {"\\Aname,family,games,elo,error,left_out_elo,"}},
};

// The file's first whole lines; NULL unless it is readable text.
static char *head_of(const char *path) {
    FILE *file = g_fopen(path, "rb");
    if (!file)
        return NULL;
    g_autofree char *head = g_malloc0(HEAD_BYTES + 1);
    size_t length = fread(head, 1, HEAD_BYTES, file);
    fclose(file);
    if (strlen(head) < length)
        return NULL;
    char *last = strrchr(head, '\n');
    if (length == HEAD_BYTES && last)
        last[1] = '\0';
    return g_steal_pointer(&head);
}

bool output_could_have_written(const char *command, const char *option, const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    g_autofree char *head = head_of(path);
    for (size_t i = 0; head && i < G_N_ELEMENTS(outputs); i++)
        if ((!outputs[i].command || g_str_equal(outputs[i].command, command)) &&
            g_str_equal(outputs[i].option, option) && pattern_occurs(&outputs[i].head, head))
            return true;
    return head && !*head;
}
