#include "rating/run/answers.h"

bool answers_next(const GPtrArray *results, Answers *answers) {
    const Result *const *all = (const Result *const *)results->pdata;
    guint first = answers->results ? (guint)(answers->results - all) + answers->count : 0;
    if (first == results->len)
        return false;
    guint end = first + 1;
    while (end < results->len && all[end]->place == all[first]->place)
        end++;
    *answers = (Answers){all + first, end - first};
    return true;
}

double answers_points(const Answers *answers) {
    double points = 0;
    for (guint i = 0; i < answers->count; i++)
        points += answers->results[i]->points;
    return points;
}

guint answers_best(const Answers *answers) {
    guint best = 0;
    for (guint i = 0; i < answers->count; i++)
        best += result_is_best(answers->results[i]);
    return best;
}

bool results_agree(const Result *first, const Result *second) {
    return first->answer->outcome == second->answer->outcome &&
           first->answer->move == second->answer->move &&
           g_strcmp0(first->played, second->played) == 0;
}

static guint votes_for(const Answers *answers, const Result *result) {
    guint votes = 0;
    for (guint i = 0; result->answer->move && i < answers->count; i++)
        votes += results_agree(result, answers->results[i]);
    return votes;
}

Vote answers_vote(const Answers *answers) {
    Vote vote = {answers->results[0]};
    for (guint i = 0, most = 0, tied = 0; i < answers->count; i++) {
        const Result *result = answers->results[i];
        guint votes = votes_for(answers, result);
        if (votes > most) {
            vote = (Vote){result};
            most = votes;
            tied = 0;
        }
        if (votes == most)
            vote.points += (result->points - vote.points) / ++tied;
    }
    return vote;
}
