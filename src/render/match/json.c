#include "match/settings.h"
#include "render/common/interval.h"
#include "render/common/json_print.h"
#include "render/match/match.h"
#include "render/match/ranking.h"

static void set_count(json_t *object, const char *key, guint64 count) {
    field_set_int(object, key, (gint64)count);
}

static json_t *length_json(const Histogram *lengths) {
    Spread spread = histogram_spread(lengths);
    json_t *json = json_object();
    set_count(json, "total", spread.total);
    field_set(json, "min", spread.count ? json_integer((json_int_t)spread.min) : json_null());
    field_set_real(json, "median", spread.median);
    field_set(json, "max", spread.count ? json_integer((json_int_t)spread.max) : json_null());
    field_set_real(json, "mean", spread.mean);
    field_set_real(json, "stdev", spread.deviation);
    return json;
}

static json_t *length_json_with_bins(const Histogram *lengths) {
    json_t *json = length_json(lengths), *bins = json_array();
    for (guint i = 0; i < histogram_size(lengths); i++) {
        const Bin *bin = histogram_bin(lengths, i);
        json_array_append_new(bins, json_pack("{sI,sI}", "moves", (json_int_t)bin->value, "games",
                                              (json_int_t)bin->count));
    }
    field_set(json, "histogram", bins);
    return json;
}

static json_t *endings_json(const guint64 *endings) {
    json_t *json = json_object();
    for (Ending ending = 0; ending < ENDING_COUNT; ending++)
        set_count(json, ending_name(ending), endings[ending]);
    return json;
}

static void add_results(json_t *json, const Standing *standing) {
    set_count(json, "games", standing_games(standing));
    set_count(json, "wins", standing->wins);
    set_count(json, "draws", standing->draws);
    set_count(json, "losses", standing->losses);
    field_set_real(json, "percent", standing_percent(standing));
}

static json_t *standing_json(const char *name, const Standing *standing) {
    json_t *json = json_object();
    if (name)
        field_set_text(json, "name", name);
    add_results(json, standing);
    set_count(json, "moves", standing->moves);
    set_count(json, "illegal_moves", standing->illegal_moves);
    field_set_real(json, "illegal_percent", standing_illegal_percent(standing));
    set_count(json, "cut_off", standing->cut_off);
    set_count(json, "filtered", standing->filtered);
    field_set(json, "length", length_json(&standing->lengths));
    return json;
}

static json_t *player_json(const MatchPlayer *player) {
    json_t *json = standing_json(player->name, &player->all);
    field_set_text(json, "clock", player->clock);
    field_set_text(json, "conditions", player->conditions);
    field_set_real(json, "seconds", (double)player->time_ms / 1000);
    field_set_int(json, "input_tokens", player->effort.input_tokens);
    field_set_int(json, "output_tokens", player->effort.output_tokens);
    field_set_int(json, "cached_tokens", player->effort.cached_tokens);
    field_set_real(json, "cost", player->cost);
    field_set(json, "white", standing_json(NULL, &player->by_color[WHITE]));
    field_set(json, "black", standing_json(NULL, &player->by_color[BLACK]));
    return json;
}

static json_t *pairing_json(const Pairing *pairing) {
    json_t *json = json_object(), *pairs = json_array();
    field_set(json, "first", standing_json(pairing->players[0]->name, &pairing->sides[0]));
    field_set(json, "second", standing_json(pairing->players[1]->name, &pairing->sides[1]));
    add_results(json, &pairing->sides[0]);
    interval_json(json, "elo", pairing->elo, value_real);
    field_set_real(json, "nelo", pairing->normalized_elo.value);
    field_set_real(json, "nelo_low", pairing->normalized_elo.low);
    field_set_real(json, "nelo_high", pairing->normalized_elo.high);
    field_set_real(json, "los", pairing->los);
    field_set_real(json, "draw_percent", standing_draw_percent(&pairing->sides[0]));
    field_set_real(json, "level_pairs_percent", pairing_level_percent(pairing));
    set_count(json, "unpaired", pairing->unpaired);
    for (size_t i = 0; i < G_N_ELEMENTS(pairing->score.pairs); i++)
        json_array_append_new(pairs, json_integer((json_int_t)pairing->score.pairs[i]));
    field_set(json, "pairs", pairs);
    field_set(json, "endings", endings_json(pairing->endings));
    field_set(json, "length", length_json_with_bins(&pairing->sides[0].lengths));
    return json;
}

static json_t *sprt_json(const Sprt *sprt, const GArray *llr_path) {
    static const char *const verdicts[] = {"undecided", "H0", "H1"};
    json_t *json = sprt_plan_json(&sprt->plan);
    field_set_text(json, "model", sprt->plan.is_normalized ? "normalized" : "logistic");
    field_set_real(json, "llr", sprt->llr);
    field_set_real(json, "lower", sprt->lower);
    field_set_real(json, "upper", sprt->upper);
    set_count(json, "pairs", match_score_pairs(&sprt->score));
    field_set_text(json, "verdict", verdicts[sprt->verdict]);
    json_t *path = json_array();
    for (guint i = 0; i < llr_path->len; i++) {
        const LlrPoint *point = &g_array_index(llr_path, LlrPoint, i);
        json_array_append_new(path, json_pack("{si,sf}", "games", point->games, "llr", point->llr));
    }
    field_set(json, "path", path);
    return json;
}

json_t *match_to_json(const MatchSummary *summary) {
    json_t *json = json_pack("{ss}", "kind", "match");
    json_t *players = json_array(), *pairings = json_array(), *faults = json_array();
    for (guint i = 0; i < summary->players->len; i++)
        json_array_append_new(players, player_json(summary->players->pdata[i]));
    for (guint i = 0; i < summary->pairings->len; i++)
        json_array_append_new(pairings, pairing_json(summary->pairings->pdata[i]));
    for (guint i = 0; i < MIN(summary->fault_count, MATCH_LISTED_FAULTS); i++) {
        const MatchFault *fault = &summary->faults[i];
        json_array_append_new(faults, json_pack("{si,ss,ss}", "game", fault->game, "player",
                                                fault->player->name, "message", fault->message));
    }
    set_count(json, "games", summary->games);
    set_count(json, "repeats", summary->repeats);
    field_set(json, "planned", summary->planned ? json_integer(summary->planned) : json_null());
    field_set_text(json, "conditions", summary->conditions);
    match_add_ranking_json(json, summary);
    field_set(json, "players", players);
    field_set(json, "pairings", pairings);
    field_set(json, "endings", endings_json(summary->endings));
    field_set(json, "length", length_json_with_bins(&summary->lengths));
    field_set(json, "sprt",
              summary->sprt ? sprt_json(summary->sprt, summary->llr_path) : json_null());
    set_count(json, "fault_count", summary->fault_count);
    field_set(json, "faults", faults);
    field_set(json, "notes", texts_json(summary->notes));
    return json;
}
