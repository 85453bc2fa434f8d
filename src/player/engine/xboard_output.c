#include "player/engine/xboard_output.h"

#include <string.h>

// The protocol writes mate in n moves as ±(100000 + n).
static int score_of(gint64 written) {
    enum { MATE = 100000, MOST = MATE + SCORE_MATE - SCORE_MATE_BOUND };
    int size = (int)ABS(CLAMP(written, -MOST, MOST));
    size = size > MATE ? SCORE_MATE - (size - MATE) : MIN(size, SCORE_MATE_BOUND - 1);
    return written < 0 ? -size : size;
}

// "PLY SCORE TIME NODES PV"
Thought xboard_read_thinking(const char *line, Answer *answer) {
    gint64 numbers[4];
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        char *end;
        numbers[i] = g_ascii_strtoll(line, &end, 10);
        if (end == line)
            return (Thought){0};
        line = end + strspn(end, ".&");
    }
    answer->depth = (int)CLAMP(numbers[0], answer->depth, 10000);
    answer->nodes = CLAMP(numbers[3], 0, (gint64)1 << 50);
    if (numbers[0] == 0 && line[strspn(line, " \t")] == '(') // a book move
        return (Thought){0};
    bool is_bound = g_str_has_suffix(line, "!") || g_str_has_suffix(line, "?");
    if (!is_bound) {
        answer->score = score_of(numbers[1]);
        answer->has_score = true;
    }
    // Further figures may come first, and a tab then ends them.
    const char *tab = g_ascii_isdigit(line[strspn(line, " ")]) ? strchr(line, '\t') : NULL;
    return (Thought){tab ? tab : line, is_bound, {.depth = answer->depth}};
}

char *xboard_announced_move(char *line) {
    if (g_str_has_prefix(line, "move "))
        return line + strlen("move ");
    if (g_ascii_strncasecmp(line, "my move is", strlen("my move is")) == 0)
        return line + strlen("my move is") + strspn(line + strlen("my move is"), " :");
    char *after_number = line + strspn(line, "0123456789");
    after_number += strspn(after_number, ".");
    return after_number > line && g_str_has_prefix(after_number, " ... ") ? after_number + 5 : NULL;
}

bool xboard_ends_game(const char *line) {
    static Pattern ending = {
        "(?-i)^(?:1-0|0-1|1/2-1/2|resign$|(?:White|Black|computer) resigns|game is a draw)"};
    return pattern_occurs(&ending, line);
}

// Some engines call any unknown command an illegal move, so a complaint counts only when it names a
// move, the position, or a command that the search needs.
void xboard_note_refusal(Engine *engine, const char *line) {
    static Pattern refusal = {
        "^(?:tellusererror|error|illegal|invalid)\\b.*\\b(?:[a-h][1-8][a-h][1-8][qrbn]?$|"
        "usermove\\b)"
        "|^(?:(?:tellusererror|error)\\b.*)?\\b(?:illegal|invalid|bad) (?:position|fen|board)\\b"
        "|^(?:error|illegal move|invalid move).*: *(?:setboard|edit|go)\\b"};
    engine_note_refusal(engine, &refusal, line);
}
