#include "player/llm/reading/extract.h"

#include "player/llm/reading/claim.h"
#include "player/llm/reading/plain.h"
#include "player/llm/reading/repeated_moves.h"
#include "player/llm/reading/sentence.h"
#include "player/llm/reading/thoughts.h"

static bool find_unlabelled(const GString *text, const Position *position, Span *claim) {
    return claim_closing(text, position, claim) || claim_stated(text, position, claim);
}

// Finds the claim that decides, and may erase the text before it.
static bool find_choice(GString *text, const Position *position, bool cut_off, Span *claim) {
    if (claim_labelled(text, position, claim) || claim_keyed(text, position, claim))
        return true;
    if (cut_off)
        return false;
    // A choice that is announced without a move voids what came before it.
    g_string_erase(text, 0, (gssize)claim->end);
    if (!find_unlabelled(text, position, claim) || !claim->group_end) {
        g_string_erase(text, 0, (gssize)claim->end);
        return claim_implied(text, position, claim) && !sentence_reopens(text, claim);
    }
    return !sentence_reopens(text, claim);
}

static bool is_contradicted(const GString *text, const Position *position, const Span *claim) {
    Span later;
    bool has_room = claim->end + strlen("e4") < text->len; // most replies end with their claim
    return has_room && find_unlabelled(text, position, &later) && later.group_start > claim->end &&
           !claims_agree(text, position, claim, &later);
}

static char *choose(GString *text, const Position *position, bool cut_off) {
    Span claim;
    if (!find_choice(text, position, cut_off, &claim))
        return NULL;
    Span retraction = {.end = claim.group_end};
    if (!sentence_next_retraction(text, &retraction))
        return is_contradicted(text, position, &claim) ? NULL : claim_move(text, position, &claim);

    // After "Wait," only a new choice counts, and only one that stands.
    g_string_erase(text, 0, (gssize)retraction.end);
    if (cut_off || !find_unlabelled(text, position, &claim) || sentence_reopens(text, &claim) ||
        sentence_next_retraction(text, &(Span){.end = claim.group_end}))
        return NULL;
    return claim_move(text, position, &claim);
}

static void make_plain(GString *text, const Game *game, TextEnd end) {
    static Pattern half_castling = {"[o0]-[o0]-?\\z"};
    plain_rewrite(text);
    if (end == TEXT_CUT) // "O-O-O" is the one move that begins with another
        pattern_replace(&half_castling, text, "");
    repeated_moves_remove(text, game);
}

// No earlier sentence can overrule a labelled answer, so a long reply seldom needs reading in full.
static char *choose_from_last_sentences(const GString *text, const Game *game, TextEnd end) {
    enum { LAST_BYTES = 1024 };
    static Pattern full_stop = {"(?:[a-z]{3}|[a-h][1-8])(\\.)\\s"};
    Span stop = {.end = text->len - LAST_BYTES};
    if (text->len / 2 < LAST_BYTES || !pattern_next(&full_stop, text, &stop))
        return NULL;
    // What is left out may have moves, and repeated_moves_remove spares a reply's only one.
    g_autoptr(GString) last = g_string_append(g_string_new("Not a1"), text->str + stop.group_start);
    make_plain(last, game, end);
    return claim_labelled(last, game_position(game), &(Span){0})
               ? choose(last, game_position(game), end != TEXT_WHOLE)
               : NULL;
}

char *extract_answer(const Game *game, const char *reply, TextEnd end) {
    g_autoptr(GString) text = thoughts_remove(reply);
    char *move = choose_from_last_sentences(text, game, end);
    if (!move) {
        make_plain(text, game, end);
        move = choose(text, game_position(game), end != TEXT_WHOLE);
    }
    if (move && g_ascii_strcasecmp(move, RESIGNATION) == 0)
        g_strlcpy(move, RESIGNATION, sizeof RESIGNATION);
    return move;
}

char *extract_continuation(const Game *game, const char *reply) {
    static Pattern comment = {"\\{[^{}]*+\\}"};
    static Pattern numbered = {"\\A\\s*+\\d{1,4}\\."};
    static Pattern first = {"(" NOTATION "|(?-i)" REPEAT_MARK
                            ")|(?<![\\w/-])(?:1-0|0-1|1/2-1/2|½-½)"};
    g_autoptr(GString) text = thoughts_remove(reply);
    plain_rewrite(text);
    pattern_replace(&comment, text, " ");
    if (pattern_occurs(&numbered, text->str)) // it may have begun the game again
        repeated_moves_remove(text, game);
    Span span = {0};
    if (!pattern_next(&first, text, &span) || g_str_has_prefix(text->str + span.start, REPEAT_MARK))
        return NULL;
    return span.group_end ? span_group(&span, text) : g_strdup(RESIGNATION);
}

char *extract_submission(const char *reply) {
    static Pattern call = {"\\bsubmit_answer\\((?:answer ?[=:])?([^()\\n]{0,80}+)\\)"};
    g_autoptr(GString) text = thoughts_remove(reply);
    Span span = {0};
    return pattern_next(&call, text, &span) ? span_group(&span, text) : NULL;
}
