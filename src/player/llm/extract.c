#include "player/llm/extract.h"

#include "base/pattern.h"
#include "player/llm/plain.h"

#include <string.h>

// Every repetition is bounded or possessive, so that matching takes linear time.
#define NOTATION                                                                                   \
    "(?<![a-z0-9])(?>(?:[o0]-[o0](?:-[o0])?|(?:(?:[kqrbnp][a-h]?|[a-h])[1-8]?[-x]?)?[a-h][1-8]"    \
    "(?:[=/]?[qrbn]|=?\\([qrbn]\\))?)(?![a-z0-9]))"
#define MARKS "[+#!?]{0,4}+"
#define NUMBER "(?:\\d{1,4} ?\\.{1,4}+ ?)?+(?:\\.{2,3}+ ?)?+"
#define DRESS "[]\\[ *_`\"'$(){}]"
// A move after any decoration and move number. "Nf3 or e4" is no answer, nor is "the e4 pawn".
#define MOVE                                                                                       \
    DRESS "{0,8}+" NUMBER DRESS "{0,8}+(" NOTATION "|\\b" RESIGNATION "(?=s?\\b))" MARKS           \
          "(?!" DRESS "{0,8}+(?:or |/)" DRESS "{0,8}+" NUMBER NOTATION "|[- ](?:pawn|square))"
// What may stand between a label and its move, such as "** is:\n```text\n".
#define LINK                                                                                       \
    "(?:```[a-z]{0,9}\\n|\\\\boxed|\\b(?:is|be|would|will|here|now|therefore|thus|clearly|"        \
    "probably|simply|to|play|the|move|in|this|position|for|white|black|san|uci|notation)\\b|"      \
    "[-:=>,#\\\\\\n]|" DRESS "){0,40}+"
#define FINAL "\\bfinal[ _](?:answer|move|choice)"
#define BEST "(?:best|strongest|correct|right|winning|chosen|recommended)"

static Pattern final_label = {FINAL DRESS "{0,8}+(?::|is\\b)"};
static Pattern labelled = {"(?:" FINAL "|\\banswer(?=" DRESS "{0,8}+[:=\\n])|<(?:answer|move)>|"
                           "\\\\boxed|[\"'](?:best_?)?move[\"'] ?:)" LINK MOVE};
static Pattern statements[] = {
    // "The best move is e4", "Move: e4"
    {"(?:\\b(?:" BEST "[ _]?(?:move|choice|option|continuation)|my (?:move|choice|answer)|"
     "the answer|(?:the move|best|better) is)|^" DRESS "{0,8}+(?:move|play)\\b)" LINK
     "(?:not " NOTATION ",? but )?" MOVE},
    // "I'll play e4"
    {"\\b(?:(?:I(?:'ll|'d| will| would| shall| must|'m going to| am going to)?|let's|"
     "(?:white|black|you|we) should) (?:play|choose|pick|select|prefer|move|go (?:with|for)|"
     "(?:recommend|suggest)(?: playing)?)|I'm (?:playing|going with)|I(?= " RESIGNATION
     "))" LINK MOVE},
    // "e4 is best"
    {MOVE DRESS "{0,8}+(?:is|seems|looks) (?:clearly |therefore )?(?:(?:the |my )?" BEST
                "|better|stronger|my (?:final )?(?:move|choice|answer|decision))\\b"},
    // "Therefore e4."
    {"\\b(?:therefore|so|in the end|ultimately|conclusion)\\b" LINK MOVE DRESS
     "{0,8}+\\.?\\s*+\\z"},
};
static Pattern alone = {"^[#>]{0,6}+" MOVE DRESS "{0,8}+(?:" NOTATION MARKS "\\))?[.!]?" DRESS
                        "{0,8}+$"};
static Pattern opening = {"\\A\\s*+[#>]{0,6}+" MOVE "(?!" DRESS
                          "{0,8}+(?:is|was|looks|seems|would)\\b)"};
static Pattern emphasised = {"(?:\\*\\*|`)" MOVE "\\.?(?:\\*\\*|`)"};
static Pattern mentioned = {"(?<!\\bon |\\bat |\\bto |\\bfrom |\\bof |\\bthe )(?=" NOTATION
                            ")" MOVE};

static Pattern supposition = {"\\b(?:if|after|then|unless|whether|initially|at first|opponent|"
                              "their|his|her|second|next[- ]best)\\b"};
static Pattern other_side[] = {
    [WHITE] = {"\\bblack(?:'s (?:best|strongest)| should)|move for black"},
    [BLACK] = {"\\bwhite(?:'s (?:best|strongest)| should)|move for white"},
};
static Pattern retraction = {"\\b(?:wait|actually|instead|correction|second thought|sorry)\\b"};
static Pattern doubt = {"\\b(?:not|no|never|cannot|consider\\w{0,5}|maybe|perhaps|might|could|if|"
                        "but|or|bad|illegal|blunders?|mistake|fails|loses|tempting|candidates?|"
                        "options?|played|avoid|too|was)\\b|n't\\b"};

// From the start of the sentence, or a little way back, to the end of `span`.
static char *sentence_through(const GString *text, const Span *span) {
    enum { REACH = 100 };
    gsize start = span->start;
    for (; start > 1 && span->start - start < REACH; start--) {
        const char *at = text->str + start;
        bool ends_number = g_ascii_isdigit(at[-2]) && (start < 3 || !g_ascii_isalpha(at[-3]));
        if (strchr("\n!?", at[-1]) || (at[-1] == '.' && *at == ' ' && !ends_number))
            break;
    }
    start -= start == 1;
    return g_strndup(text->str + start, span->end - start);
}

static bool ends_text(const GString *text, const Span *span) {
    return span->end + strspn(text->str + span->end, " \n`") == text->len;
}

// The last place where the model says what it plays, rather than what might follow.
static bool find_statement(const GString *text, Color side, Span *last) {
    *last = (Span){0};
    for (size_t i = 0; i < G_N_ELEMENTS(statements); i++) {
        for (Span span = {0}; pattern_next(&statements[i], text, &span);) {
            static Pattern concluding = {"\\bafter (?:all|\\w{0,9} ?(?:analy|consider|think))"};
            g_autofree char *sentence = sentence_through(text, &span);
            bool supposed =
                pattern_occurs(&supposition, sentence) && !pattern_occurs(&concluding, sentence);
            if (span.end > last->end && !supposed && !pattern_occurs(&other_side[side], sentence))
                *last = span;
        }
    }
    return last->end > 0;
}

// Whether `pattern` finds one move only, however often.
static bool find_only(Pattern *pattern, const GString *text, Span *only) {
    g_autofree char *first = NULL;
    for (*only = (Span){0}; pattern_next(pattern, text, only);) {
        g_autofree char *move = span_group(only, text);
        if (first && !g_str_equal(first, move))
            return false;
        if (!first)
            first = g_steal_pointer(&move);
    }
    return first != NULL;
}

// Whether the sentence that holds `span` is free of doubt.
static bool is_asserted(const GString *text, const Span *span) {
    Span whole = {span->start, span->end + strcspn(text->str + span->end, ".\n")};
    g_autofree char *sentence = sentence_through(text, &whole);
    return !pattern_occurs(&doubt, sentence);
}

static bool find_unlabelled(const GString *text, Color side, Span *span) {
    Span line;
    bool has_line = find_only(&alone, text, &line);
    if (find_statement(text, side, span) && !(has_line && ends_text(text, &line)))
        return true;
    if (has_line) {
        *span = line;
        return true;
    }
    if (find_only(&emphasised, text, span) && is_asserted(text, span))
        return true;
    *span = (Span){0};
    if (pattern_next(&opening, text, span) && is_asserted(text, span))
        return !pattern_last(&alone, text, &line); // several lines of one move each are a list
    return find_only(&mentioned, text, span) && is_asserted(text, span);
}

// In "e2 e4" the first square holds the mover's own piece, so it is no pawn's move.
static char *move_at(const GString *text, const Span *span, const Position *position) {
    static Pattern two_squares = {"\\G(?-i)[a-h][1-8] [a-h][1-8]\\b"};
    const char *at = text->str + span->group_start;
    if (pattern_next(&two_squares, text, &(Span){.end = span->group_start}) &&
        position->by_color[position->turn] & square_bit(square_at(at[0] - 'a', at[1] - '1')))
        return g_strndup(at, strlen("e2 e4"));
    return span_group(span, text);
}

// A labelled answer stands unless the model takes it back and states another.
static char *final_of(GString *text, const Position *position, const Span *answer) {
    char *move = move_at(text, answer, position);
    Span span = {.end = answer->end};
    if (!pattern_next(&retraction, text, &span))
        return move;
    g_string_erase(text, 0, (gssize)span.start);
    if (!find_statement(text, position->turn, &span))
        return move;
    g_free(move);
    return move_at(text, &span, position);
}

static char *choose(const Game *game, const char *reply, bool cut_off) {
    g_autoptr(GString) text = plain_without_thoughts(reply);
    plain_rewrite(text);
    g_autofree char *played = game_movetext(game);
    if (*played && g_str_has_prefix(text->str + strspn(text->str, " \n"), played))
        g_string_replace(text, played, "", 1);

    const Position *position = game_position(game);
    Span span;
    bool announced = pattern_last(&final_label, text, &span);
    gsize announcement = span.end - span.start;
    g_string_erase(text, 0, (gssize)span.start);
    span = (Span){0};
    if (announced ? pattern_next(&labelled, text, &span) : pattern_last(&labelled, text, &span))
        return final_of(text, position, &span);
    if (announced)
        g_string_erase(text, 0, (gssize)announcement);
    bool found = !cut_off && find_unlabelled(text, position->turn, &span);
    return found ? move_at(text, &span, position) : NULL;
}

char *extract_answer(const Game *game, const char *reply, bool cut_off) {
    char *move = choose(game, reply, cut_off);
    if (move && g_ascii_strcasecmp(move, RESIGNATION) == 0)
        g_strlcpy(move, RESIGNATION, sizeof RESIGNATION);
    return move;
}

char *extract_continuation(const char *reply) {
    static Pattern comment = {"\\{[^{}]*+\\}"};
    static Pattern first = {"(" NOTATION ")|(?<![\\w/-])(?:1-0|0-1|1/2-1/2|½-½)"};
    g_autoptr(GString) text = plain_without_thoughts(reply);
    plain_rewrite(text);
    pattern_replace(&comment, text, " ");
    Span span = {0};
    if (!pattern_next(&first, text, &span))
        return NULL;
    return span.group_end ? span_group(&span, text) : g_strdup(RESIGNATION);
}

char *extract_submission(const char *reply) {
    static Pattern call = {"\\bsubmit_answer\\((?:answer ?[=:])?([^()\\n]{0,80}+)\\)"};
    g_autoptr(GString) text = plain_without_thoughts(reply);
    Span span = {0};
    return pattern_next(&call, text, &span) ? span_group(&span, text) : NULL;
}
