#include "player/llm/reading/claim.h"

#include "chess/notation.h"
#include "player/llm/reading/move_patterns.h"
#include "player/llm/reading/sentence.h"

#include <stdlib.h>
#include <string.h>

// What may stand between an announcement and its move, such as "** is:\n```\n".
#define LINK                                                                                       \
    "(?:\\\\boxed|\\b(?:is|be|would|will|should|must|seems|appears|here|now|"                      \
    "therefore|thus|clearly|indeed|likely|probably|simply|to|play|the|move|in|this|position|for|"  \
    "white|black|san|uci|notation|format)\\b|[-:=>,#\\\\\\n]|" DRESS "){0,40}+"
#define ITS_MOVE LINK "(?:not " NOTATION ",? but )?" MOVE
#define CHOICE "(?:answer|move|choice|decision|selection|pick|verdict|recommendation)"
#define VIRTUE                                                                                     \
    "(?:promising|forcing|principled|logical|active|solid|accurate|precise|effective|prudent|"     \
    "decisive|flexible|direct|resilient|practical|dynamic)"
#define BEST                                                                                       \
    "(?:best|strongest|optimal|correct|right|winning|chosen|selected|recommended|top|"             \
    "most (?:\\w{1,14},? (?:and )?)?" VIRTUE "(?:,? (?:and )?\\w{1,14})?)"
// "The pawn on e4" names a square.
#define NOT_A_SQUARE "(?<!\\bon |\\bat |\\bto |\\bfrom |\\bof |\\bthe |square )(?=" NOTATION ")"
#define KIND "(?:(?:next|legal|practical|available|possible|immediate|first|opening) )?"
#define COLON DRESSED "[:=>\\n]"
#define LINE_OF_ONE_MOVE "^[#>]{0,6}+" MOVE DRESSED "(?:" NOTATION MARKS "\\))?[.!]?" DRESSED "$"

static Pattern line = {LINE_OF_ONE_MOVE};
static Pattern mentioned = {NOT_A_SQUARE MOVE};
static Pattern labelled = {
    "(?:\\bfinal[ _]?" CHOICE "(?=" COLON "|" DRESSED IS "|" LINK NUMBER NOTATION MARKS DRESSED
    "(?:\\.|$))|"
    "(?:\\banswer|^[#* ]{0,9}+decision)(?=" COLON ")|\\\\boxed|"
    "<(?:(?:uci|san|best|final|chosen|selected|my|next|chess)[_-]?){0,2}(?:answer|move|uci|san|"
    "solution)(?:_uci|_san)?>|"
    "\\b(?:make_move|submit_answer|(?:best_?|chosen_|selected_|uci_|san_)move|move_uci|move_san)"
    "\\b)(?:" ITS_MOVE ")?"};
static Pattern statements[] = {
    // "The best move is e4", "Move: e4"
    {"(?:\\b" BEST " " KIND "(?:move|choice|option|continuation|answer)|\\bmy (?:" CHOICE
     "|reply|response)|\\b(?:the answer|(?:the move|best|better) is)|^" DRESSED
     "(?:move(?: played)?|play|verdict|solution|output|uci)\\b)" ITS_MOVE},
    // "I'll play e4"
    {"\\b(?:(?:I(?:'ll|'d| will| would| shall| must|'m going to| am going to)?|let's|"
     "(?:white|black|you|we) should) (?:play|choose|pick|select|prefer|move|go (?:with|for)|"
     "opt for|(?:decide|settle) on|make the move|(?:respond|reply|answer)(?: with)?|"
     "(?:recommend|suggest)(?: playing)?)|"
     "I'm (?:playing|going with)|I(?= " RESIGNATION "))" ITS_MOVE},
    // "e4 is best"
    {NOT_A_SQUARE MOVE DRESSED
     "(?:" NOTATION MARKS DRESSED ")?" IS " (?:\\w{1,12}ly |therefore )?" DRESSED
     "(?:(?:the |my )?" BEST "(?: " KIND
     "(?:move|choice|option|continuation))?|better|stronger|my (?:final )?" CHOICE ")" DRESSED
     "(?:[-.,:;!]|$|(?:here|as|because|since|than|in|for|overall|and|that|to)\\b)"},
    // "Therefore e4."
    {"\\b(?:therefore|so|in the end|ultimately|overall|conclusion)\\b" LINK MOVE DRESSED
     "\\.?\\s*+\\z"},
    // A code fence
    {"```\\n?" MOVE "\\s{0,8}+```"},
    // "The best move is to take the knight", which has no move to read
    {"\\b(?:the " BEST "|my) " KIND CHOICE "(?: here| for \\w{5})? " IS "(?!" ITS_MOVE
     ")|^[#* ]{0,9}+(?:best move|conclusion)" COLON "(?!" ITS_MOVE ")"},
};

// Whether only decoration stands before `at` on its line.
static bool opens_line(const GString *text, gsize at) {
    while (at && strchr(" #*_>-", text->str[at - 1]))
        at--;
    return !at || text->str[at - 1] == '\n';
}

// In "e2 e4" the first square holds the mover's own piece, so it is no pawn's move.
static char *written_move(const GString *text, const Position *position, const Span *span) {
    static Pattern two_squares = {"\\G(?-i)[a-h][1-8] [a-h][1-8]\\b"};
    const char *at = text->str + span->group_start;
    if (pattern_next(&two_squares, text, &(Span){.end = span->group_start}) &&
        position->by_color[position->turn] & square_bit(square_at(at[0] - 'a', at[1] - '1')))
        return g_strndup(at, strlen("e2 e4"));
    return span_group(span, text);
}

static Move legal_move(const GString *text, const Position *position, const Span *span) {
    g_autofree char *written = written_move(text, position, span);
    Move move;
    move_parse(position, written, &move);
    return move;
}

bool claims_agree(const GString *text, const Position *position, const Span *one,
                  const Span *other) {
    Move move = legal_move(text, position, one);
    if (move)
        return move == legal_move(text, position, other);
    g_autofree char *first = span_group(one, text);
    g_autofree char *second = span_group(other, text);
    return g_str_equal(first, second);
}

// Whether `pattern` finds a move. `only` has no group if it finds different ones.
static bool find_only(Pattern *pattern, const GString *text, const Position *position, Span *only) {
    *only = (Span){0};
    if (!pattern_next(pattern, text, only))
        return false;
    for (Span span = *only; pattern_next(pattern, text, &span);) {
        if (!claims_agree(text, position, only, &span)) {
            *only = (Span){text->len, text->len};
            break;
        }
    }
    return true;
}

bool claim_labelled(const GString *text, const Position *position, Span *claim) {
    static Pattern asked_for = {"\\G(?<![\"'`])final answer" DRESSED ":"};
    static Pattern heading = {"\\G[^:\\n]{0,24}?[:\\n>]"};
    *claim = (Span){0};
    for (Span span = {0}; pattern_next(&labelled, text, &span);) {
        bool heads = opens_line(text, span.start);
        bool as_asked = pattern_next(&asked_for, text, &(Span){.end = span.start});
        if (heads || as_asked ? sentence_postpones(text, &span)
                              : sentence_is_aside(text, position->turn, &span))
            continue;
        if (sentence_doubts(text, &span))
            span = (Span){span.start, span.group_start};
        if (span.group_end || !claim->group_end ||
            (heads && pattern_next(&heading, text, &(Span){.end = span.start})))
            *claim = span;
    }
    return claim->group_end > 0;
}

bool claim_keyed(const GString *text, const Position *position, Span *claim) {
    static Pattern json_key = {"[\"']move[\"'] ?:" LINK MOVE};
    Span key; // JSON may list its candidates under the same key
    if (find_only(&json_key, text, position, &key))
        *claim = key;
    return claim->group_end > 0;
}

bool claim_closing(const GString *text, const Position *position, Span *claim) {
    Span before = {0};
    *claim = before;
    for (Span span = {0}; pattern_next(&line, text, &span);) {
        before = *claim;
        *claim = span;
    }
    if (!claim->end || text->str[claim->end + strspn(text->str + claim->end, " \n`")])
        return false;
    bool listed = before.end && before.end + strspn(text->str + before.end, "\n") == claim->start &&
                  !claims_agree(text, position, &before, claim);
    // A number other than the position's belongs to a list or to a variation.
    const char *digits = text->str + claim->start + strcspn(text->str + claim->start, "0123456789");
    long number = digits < text->str + claim->group_start ? strtol(digits, NULL, 10) : 1;
    return !listed && (number == 1 || number == position->fullmove) &&
           !sentence_is_aside(text, position->turn, claim);
}

// Whether the text after the claim sets another legal move against it.
static bool is_contested(const GString *text, const Position *position, const Span *claim) {
    for (Span span = *claim; pattern_next(&mentioned, text, &span);) {
        if (!legal_move(text, position, &span) || claims_agree(text, position, claim, &span))
            continue;
        if (sentence_contrasts(text, &span) && !sentence_is_aside(text, position->turn, &span))
            return true;
    }
    return false;
}

bool claim_stated(const GString *text, const Position *position, Span *claim) {
    Span before = {0};
    *claim = before;
    for (size_t i = 0; i < G_N_ELEMENTS(statements); i++) {
        for (Span span = {0}; pattern_next(&statements[i], text, &span);) {
            if (span.end <= before.end || sentence_is_aside(text, position->turn, &span))
                continue;
            bool asks = text->str[span.end - 1] == '?' && text->str[span.end - 2] != '!';
            Span found = asks || sentence_doubts(text, &span) ? (Span){span.start, span.end} : span;
            if (found.end > claim->end) {
                before = *claim;
                *claim = found;
            } else {
                before = found;
            }
        }
    }
    if (!claim->group_end)
        return claim->end > 0;
    bool rivalled = before.group_end && !claims_agree(text, position, &before, claim);
    if ((rivalled && !sentence_concludes(text, claim)) || is_contested(text, position, claim))
        *claim = (Span){text->len, text->len};
    return true;
}

bool claim_implied(const GString *text, const Position *position, Span *claim) {
    static Pattern emphasised = {"(?:\\*\\*|`)" MOVE "\\.?(?:\\*\\*|`)"};
    static Pattern opening = {"\\A[\\s:*]*+[#>]{0,6}+" MOVE "(?!" DRESSED IS ")"};
    static Pattern listed = {"^(?:[#>]{1,6}+|-|(?=" DRESSED "\\d))" MOVE};
    static Pattern variation = {"\\A\\s*+(?:" MOVE "\\s*+){2}"};
    if (find_only(&listed, text, position, claim) && !claim->group_end)
        return false;
    if (find_only(&line, text, position, claim) || find_only(&emphasised, text, position, claim))
        return sentence_asserts(text, position->turn, claim);
    bool stands_out =
        (pattern_next(&opening, text, claim) && sentence_asserts(text, position->turn, claim)) ||
        (find_only(&mentioned, text, position, claim) &&
         sentence_asserts(text, position->turn, claim));
    return stands_out && (sentence_settles(text, claim) || pattern_occurs(&variation, text->str));
}

char *claim_move(const GString *text, const Position *position, const Span *claim) {
    static Pattern alternative = {"\\G" MARKS DRESSED ",? ?(?:or |/)(?:maybe |perhaps )?" MOVE};
    static Pattern beside = {"\\G" MARKS "[ *`\"]{0,8}+(?:[,(]|and )" MOVE DRESSED "(?:[.,]|$)"};
    if (!claim->group_end)
        return NULL;
    Span other = {.end = claim->group_end};
    if ((pattern_next(&alternative, text, &other) ||
         (pattern_next(&beside, text, &other) && legal_move(text, position, &other))) &&
        !claims_agree(text, position, claim, &other))
        return NULL;
    return written_move(text, position, claim);
}
