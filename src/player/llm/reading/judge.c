#include "player/llm/reading/judge.h"

#include "base/text.h"
#include "chess/notation.h"
#include "player/llm/reading/extract.h"

#define NO_MOVE_GIVEN "Your reply gave no single move as its answer."

enum { DETAIL_LENGTH = 80 };

char *judge_find_move(const Wire *wire, const Game *game, const Reply *reply, RequestEnd *ending) {
    // A completion is meant to run into its limit.
    *ending = wire->continues_text && reply->ending == END_CUT_OFF ? END_NORMAL : reply->ending;
    TextEnd end = *ending != END_NORMAL ? TEXT_CUT
                  : reply->is_doubtful  ? TEXT_MAYBE_CUT
                                        : TEXT_WHOLE;
    return wire->continues_text ? extract_continuation(game, reply->text->str)
                                : extract_answer(game, reply->text->str, end);
}

void judge_explain(Answer *answer, const char *detail) {
    g_free(answer->detail);
    answer->detail = text_excerpt(detail, DETAIL_LENGTH);
}

// A reply that was cut off or filtered before any move is no illegal move, even in a game.
static char *judge_unfinished(Answer *answer, RequestEnd ending) {
    bool is_refused = ending == END_REFUSED;
    answer->effort.filtered += is_refused;
    answer->effort.cut_off += !is_refused;
    if (answer->outcome == OUTCOME_NO_ANSWER)
        judge_explain(answer, is_refused ? "refused, or stopped by a content filter"
                              : ending == END_CUT_OFF
                                  ? "cut off at the token limit before any answer"
                                  : "the context is full");
    return g_strdup(is_refused ? NO_MOVE_GIVEN
                               : "Your reply was cut off before its answer; be brief.");
}

char *judge_attempt(Answer *answer, const Request *request, const char *written,
                    RequestEnd ending) {
    const Position *position = game_position(request->game);
    MoveParse parse = written ? move_parse(position, written, &answer->move) : MOVE_INVALID;
    answer->effort.attempts++;
    if (parse == MOVE_PARSED) {
        answer->outcome = OUTCOME_MOVE;
        g_clear_pointer(&answer->detail, g_free);
        return NULL;
    }
    if (!written && ending != END_NORMAL)
        return judge_unfinished(answer, ending);
    answer->effort.illegal_tries++;
    if (written || answer->outcome == OUTCOME_NO_ANSWER)
        judge_explain(answer, written ? written : "no move in the reply");
    if (written || request->in_game)
        answer->outcome = OUTCOME_ILLEGAL;
    if (!written)
        return g_strdup(NO_MOVE_GIVEN);
    return g_strdup_printf("%s is %s in this position.", answer->detail,
                           parse == MOVE_AMBIGUOUS ? "ambiguous" : "not legal");
}

Answer *judge_reply(const Wire *wire, const Reply *reply, const Request *request) {
    Answer *answer = answer_new(OUTCOME_NO_ANSWER, MOVE_NONE);
    answer->effort = usage_effort(&reply->usage);
    answer->effort.version = reply->version;
    answer->transcript = transcript_new();
    if (reply->reasoning->len)
        transcript_add(answer->transcript, "reasoning", reply->reasoning->str);
    transcript_add(answer->transcript, "assistant", reply->text->str);
    RequestEnd ending;
    g_autofree char *written = judge_find_move(wire, request->game, reply, &ending);
    bool resigns = g_strcmp0(written, RESIGNATION) == 0;
    g_free(judge_attempt(answer, request, resigns ? NULL : written, ending));
    return answer;
}
