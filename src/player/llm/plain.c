#include "player/llm/plain.h"

#include "base/pattern.h"

#define EMOJI                                                                                      \
    "\\xf0\\x9f[\\x80-\\xbf]{2}|\\xe2[\\x9c-\\x9e][\\x80-\\xbf]|\\xef\\xb8\\x8f|\\xe2\\x80\\x8b"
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
    {{"➡|➔|➜|⟶"}, "→"},
    {{EMOJI}, ""},
    {{"```[a-z]{1,9}\\n"}, "```\n"},
    {{"^ ?(?:\\*|•) "}, "- "},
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
    {{"([a-h][1-8])(?: x | takes | captures |:)" SQUARE}, "$1x$2"},
    {{"([a-h][36][+#]?) ?\\(?e\\.? ?p\\b\\.?\\)?"}, "$1"},
    {{"\\b(?:the|my) " SQUARE
      "[- ](pawn|knight|bishop|rook|queen|king)(?= (?:to|takes|captures) )"},
     "the $2 on $1"},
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
    static Pattern tag = {"(?|</?((?:seed:)?think|thinking|thoughts?|reasoning|scratchpad)>|"
                          "◁/?(think)▷|\\[/?(?-i)(THINK)])"};
    g_autoptr(GString) whole = g_string_new(text);
    GString *kept = g_string_new(NULL);
    g_autofree char *open = NULL; // the name of the block that the text is in
    gsize from = 0;
    for (Span span = {0}; pattern_next(&tag, whole, &span); from = span.end) {
        g_autofree char *name = span_group(&span, whole);
        bool closes = text[span.group_start - 1] == '/';
        if (open) {
            if (closes && g_ascii_strcasecmp(name, open) == 0)
                g_clear_pointer(&open, g_free);
        } else if (closes) {
            g_string_truncate(kept, 0); // the chat template wrote the opening tag
        } else {
            g_string_append_c(g_string_append_len(kept, text + from, span.start - from), '\n');
            open = g_steal_pointer(&name);
        }
    }
    return open ? kept : g_string_append(kept, text + from);
}

void plain_rewrite(GString *text) {
    for (size_t i = 0; i < G_N_ELEMENTS(rewrites); i++)
        pattern_replace(&rewrites[i].pattern, text, rewrites[i].replacement);
}
