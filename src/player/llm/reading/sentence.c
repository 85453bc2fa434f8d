#include "player/llm/reading/sentence.h"

#include "player/llm/reading/move_patterns.h"
#include "player/llm/reading/repeated_moves.h"

#include <string.h>

static bool is_followed_by(Pattern *anchored, const GString *text, const Span *span) {
    return pattern_next(anchored, text, &(Span){.end = span->end});
}

// The sentence before `end`, or its last part. A line that ends with a colon leads into the next.
static char *words_before(const GString *text, gsize end) {
    enum { REACH = 100 };
    gsize start = end;
    while (start && end - start < REACH && strchr(" \n*`", text->str[start - 1]))
        start--;
    if (!start || text->str[start - 1] != ':')
        start = end;
    for (; start > 1 && end - start < REACH; start--) {
        const char *at = text->str + start;
        bool ends_number = g_ascii_isdigit(at[-2]) && (start < 3 || !g_ascii_isalpha(at[-3]));
        bool abbreviated = start > 3 && strncmp(at - 4, "e.g.", 4) == 0;
        if (strchr("\n!?", at[-1]) || (at[-1] == '.' && *at == ' ' && !ends_number && !abbreviated))
            break;
    }
    start -= start == 1;
    return g_strndup(text->str + start, end - start);
}

static char *sentence_through(const GString *text, const Span *span) {
    g_autofree char *before = words_before(text, span->start);
    return g_strdup_printf("%s%.*s", before, (int)(span->end - span->start),
                           text->str + span->start);
}

bool sentence_postpones(const GString *text, const Span *span) {
    static Pattern follows = {
        "\\G" DRESSED "(?:(?:can|could|may|might|will|would) (?:\\w{1,9} )?"
        "(?:follow|come)|follows[.,]|(?:follows |comes )?(?:next|later|afterwards?)\\b)"};
    return span->group_end && is_followed_by(&follows, text, span);
}

bool sentence_is_aside(const GString *text, Color side, const Span *span) {
    static Pattern supposed = {
        "(?:\\b(?:if|then|unless|whether|initially|at first|opponent|their|his|her|next|later|"
        "second(?! thought)|alternatives?|threat|follow-up|worst|expected|example|e\\.g|such "
        "as)\\b|"
        "\\boption \\w\\W{0,2}:|\\bavoid\\W{0,9}\\z|"
        "\\bafter (?:th(?:at|is)\\b|which|white|black|" MOVE ")|"
        "(?:\\bnot|n't|\\bnever)\\b(?:(?! but | so | and )[^,;:])*+\\z)"
        "(?!.*\\b(?:so|thus|therefore)\\b)"};
    static Pattern other_side[] = {
        [WHITE] =
            {"\\bblack(?:'s (?:best|strongest|reply|response|answer)| should)|move for black"},
        [BLACK] =
            {"\\bwhite(?:'s (?:best|strongest|reply|response|answer)| should)|move for white"},
    };
    g_autofree char *before = words_before(text, span->start);
    g_autofree char *sentence = sentence_through(text, span);
    return pattern_occurs(&supposed, before) || pattern_occurs(&other_side[side], sentence) ||
           sentence_postpones(text, span);
}

bool sentence_doubts(const GString *text, const Span *span) {
    static Pattern doubt = {"\\G" DRESSED "(?:(?:was|fails|loses|" IS
                            "(?! (?:the|my|best|better|stronger)\\b))\\b|"
                            "[^.\\n]{0,60}?\\b(?:but|however,|except) (?:it|that|this|then)\\b)"};
    return span->group_end && is_followed_by(&doubt, text, span);
}

bool sentence_concludes(const GString *text, const Span *span) {
    static Pattern conclusion = {
        "\\b(?:I|my|so|thus|therefore|but|however|instead|actually|overall|"
        "ultimately|finally|conclusion|after|given|considering|among|between)\\b"};
    g_autofree char *sentence = sentence_through(text, span);
    return pattern_occurs(&conclusion, sentence);
}

bool sentence_contrasts(const GString *text, const Span *span) {
    static Pattern contrast = {"\\b(?:however|but|between|yet|so|therefore|instead(?! of))\\b"};
    g_autofree char *before = words_before(text, span->start);
    return pattern_occurs(&contrast, before);
}

bool sentence_asserts(const GString *text, Color side, const Span *span) {
    static Pattern lead = {
        "(?:\\A|[:,(\\n-]|\\b(?:with|by|is|be|go|(?:mov|play|push|develop|retreat|advanc)(?:e|ing)?"
        "(?: my| the pawn from)?|" REPEAT_MARK "))[#>]{0,6}+" DRESSED NUMBER DRESSED "\\z"};
    static Pattern doubt = {
        "\\b(?:not|no|never|cannot|consider(?:ed|ing)?|maybe|perhaps|might|could|"
        "can|if|but|or|bad|illegal|blunders?|mistake|fails|loses|tempting|"
        "candidates?|options?|played|too|was|idea|try|tried|possib\\w+|another|also|first|"
        "look(?:s|ed|ing)|interesting|while|whereas)\\b|n't\\b|(?<!!)\\?"};
    if (!span->group_end)
        return false;
    g_autofree char *before = words_before(text, span->group_start);
    g_autofree char *after =
        g_strndup(text->str + span->group_end, strcspn(text->str + span->group_end, ".\n"));
    return (!*before || pattern_occurs(&lead, before)) && !pattern_occurs(&doubt, before) &&
           !pattern_occurs(&doubt, after) && !sentence_is_aside(text, side, span);
}

bool sentence_reopens(const GString *text, const Span *span) {
    static Pattern weighing = {
        "\\b(?:let(?: me(?! know| explain)|'s| us) (?!play|go "
        ")|unless|maybe|perhaps|unsure|unclear|"
        "undecided|alternatively|on the other hand|(?:what|how) about|what if|hard to (?:say|tell|"
        "choose|decide)|(?:not|n't) (?:\\w{1,12} )?(?:sure|certain|decided?|convinced)|"
        "I(?: still| first| also)? (?:need|should|must|have to|want to (?:check|look|see)|cannot|"
        "can't|could|don't|do not|wonder)|(?:more|further|deeper) (?:analysis|thought|time|"
        "calculation)|(?:another|(?:are|consider|weigh) (?:other|several|many)|a better) "
        "(?:\\w{1,12} )?(?:option|candidate|"
        "idea|possibilit|tr[yi])|also (?:looks|seems|possible|consider|interesting|good|worth))|"
        "(?:^|[.!?] )[ *]{0,4}+(?:but|however|yet|still|though|although)\\b|[a-z]{2}\\?"};
    // What follows a retraction is judged by itself.
    Span found = {.end = span->group_end}, retraction = found;
    return pattern_next(&weighing, text, &found) &&
           !(sentence_next_retraction(text, &retraction) && retraction.start <= found.end);
}

bool sentence_settles(const GString *text, const Span *span) {
    static Pattern settled = {"\\G(?:#|[^.!\\n]*+\\W*+\\z)"};
    static Pattern alone = {"\\A\\s*+" MOVE DRESSED "(?:\\.|$)"};
    return pattern_next(&settled, text, &(Span){.end = span->group_end}) ||
           pattern_occurs(&alone, text->str);
}

bool sentence_next_retraction(const GString *text, Span *span) {
    static Pattern retraction = {
        "(?:^|(?<=[.!?,;(-]))" DRESSED "(?:but |oh,? )?(?:(?:wait|hmm++|oops|sorry|actually|no|"
        "correction)" DRESSED "(?:[-,.:!]|no\\b)|on second thought|scratch that|I take that back|"
        "(?:that|this|it)(?: move)?(?:'s| is) (?:illegal|not legal|a blunder|a mistake|wrong))"};
    return pattern_next(&retraction, text, span);
}
