#include "player/llm/plain.h"

#include "base/pattern.h"

#define THE "\\b(?:the )?"
#define SQUARE "([a-h][1-8])\\b"
// What follows a piece's name in "knight from g1 to f3" or "rook takes the pawn on e5".
#define TRAVEL                                                                                     \
    "(?:(?: (?:from |on |at )?" SQUARE ")? (?:(?:moves |goes )?to|takes|captures|x)"               \
    "(?: (?:the )?(?:pawn|knight|bishop|rook|queen))?(?: on)?)?,?[ -]" SQUARE

static struct {
    Pattern pattern;
    const char *replacement;
} rewrites[] = {
    {{"\\r\\n?"}, "\n"},
    {{"[ \\t]{2,}+|\\t|\xc2\xa0|\xe2\x80\xaf"}, " "},
    {{"\\b(?:[1-8pnbrqk]{1,8}/){3,7}[1-8pnbrqk]{1,8}(?: [wb] \\S{1,4} \\S{1,2})?"}, "FEN"},
    {{"\\\\(?:text|math)[a-z]{0,4}\\{"}, "{"},
    {{"‐|‑|–|—|−"}, "-"},
    {{"×"}, "x"},
    {{"…"}, "..."},
    {{"’|‘"}, "'"},
    {{"“|”"}, "\""},
    {{"："}, ":"},
    {{"(?:♔|♚) ?"}, "K"},
    {{"(?:♕|♛) ?"}, "Q"},
    {{"(?:♖|♜) ?"}, "R"},
    {{"(?:♗|♝) ?"}, "B"},
    {{"(?:♘|♞) ?"}, "N"},
    {{"(?:♙|♟) ?"}, ""},
    {{" ?\\\\times ?"}, "x"},
    {{"(?-i)(?<![A-Za-z0-9])([KQRBN])[*}_{ ]{1,3}(x?) ?" SQUARE}, "$1$2$3"},
    {{"([a-h][1-8]) x " SQUARE}, "$1x$2"},
    {{"(?-i)\\b([KQRBN][a-h][1-8]) - " SQUARE}, "$1-$2"},
    {{THE "king" TRAVEL}, "K$1$2"},
    {{THE "queen" TRAVEL}, "Q$1$2"},
    {{THE "rook" TRAVEL}, "R$1$2"},
    {{THE "bishop" TRAVEL}, "B$1$2"},
    {{THE "knight" TRAVEL}, "N$1$2"},
    {{THE "pawn(?: (?:from |on |at )?" SQUARE ")? to " SQUARE}, "$1$2"},
    {{SQUARE "(?: to | ?(?:->|→) ?)" SQUARE}, "$1$2"},
    {{"\"from\": ?\"" SQUARE "\",\\s{0,3}\"to\": ?\"" SQUARE
      "\"(?:,\\s{0,3}\"promotion\": ?\"([qrbn])\")?"},
     "\"move\": \"$1$2$3\""},
    {{"\\b(?:castl(?:es?|ing) (?:king-?side|short)|(?:king-?side|short) castl(?:e|ing))"}, "O-O"},
    {{"\\b(?:castl(?:es?|ing) (?:queen-?side|long)|(?:queen-?side|long) castl(?:e|ing))"}, "O-O-O"},
};

GString *plain_without_thoughts(const char *text) {
    static Pattern tag = {"(?|<(/?)(?:think|thinking|thought|reasoning)>|\\[(/?)(?-i)THINK])"};
    g_autoptr(GString) whole = g_string_new(text);
    GString *kept = g_string_new(NULL);
    bool thinking = false;
    gsize from = 0;
    for (Span span = {0}; pattern_next(&tag, whole, &span); from = span.end) {
        bool closes = span.group_end > span.group_start;
        if (!thinking && closes)
            g_string_truncate(kept, 0); // the chat template wrote the opening tag
        else if (!thinking)
            g_string_append_c(g_string_append_len(kept, text + from, span.start - from), '\n');
        thinking = !closes;
    }
    return thinking ? kept : g_string_append(kept, text + from);
}

void plain_rewrite(GString *text) {
    for (size_t i = 0; i < G_N_ELEMENTS(rewrites); i++)
        pattern_replace(&rewrites[i].pattern, text, rewrites[i].replacement);
}
