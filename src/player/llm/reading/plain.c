#include "player/llm/reading/plain.h"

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
    {{"</\\w{1,24}>|<(?:response|result|output|p|br ?/?)>"}, "\n"},
    {{"<(?:b|strong|code)>"}, ""},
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

void plain_rewrite(GString *text) {
    for (size_t i = 0; i < G_N_ELEMENTS(rewrites); i++)
        pattern_replace(&rewrites[i].pattern, text, rewrites[i].replacement);
}
