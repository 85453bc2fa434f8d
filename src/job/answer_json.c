#include "job/answer_json.h"

#include "chess/notation.h"

#include <stddef.h>

enum { MAX_COUNT = 10000 };
static const gint64 max_amount = (gint64)1 << 50;

static const struct {
    const char *key;
    size_t offset;
} token_fields[] = {
    {"input_tokens", offsetof(Effort, input_tokens)},
    {"cached_tokens", offsetof(Effort, cached_tokens)},
    {"cache_write_tokens", offsetof(Effort, cache_write_tokens)},
    {"output_tokens", offsetof(Effort, output_tokens)},
    {"reasoning_tokens", offsetof(Effort, reasoning_tokens)},
};

static void set_count(json_t *json, const char *key, gint64 count) {
    if (count)
        field_set_int(json, key, count);
}

static json_t *line_to_json(const Line *line) {
    g_autoptr(GString) pv = g_string_new(NULL);
    for (int i = 0; i < line->length; i++)
        g_string_append_printf(pv, "%s%s", i ? " " : "", move_coordinates(line->pv[i]).text);
    json_t *json =
        json_pack("{si,si,ss}", "score", line->score, "depth", line->depth, "pv", pv->str);
    set_count(json, "trailed", line->trailed);
    return json;
}

static void add_effort(json_t *json, const Effort *effort) {
    set_count(json, "attempts", effort->attempts);
    set_count(json, "illegal_tries", effort->illegal_tries);
    set_count(json, "cut_off", effort->cut_off);
    set_count(json, "filtered", effort->filtered);
    if (effort->forced)
        field_set_flag(json, "forced", true);
    if (effort->is_estimated)
        field_set_flag(json, "tokens_estimated", true);
    if (effort->version)
        field_set_text(json, "model", effort->version);
    for (size_t i = 0; i < G_N_ELEMENTS(token_fields); i++)
        set_count(json, token_fields[i].key,
                  G_STRUCT_MEMBER(gint64, effort, token_fields[i].offset));
}

json_t *answer_to_json(const Answer *answer) {
    json_t *json = json_object();
    field_set(json, "outcome", json_string(outcome_name(answer->outcome)));
    if (answer->move)
        field_set_text(json, "move", move_coordinates(answer->move).text);
    if (answer->resigned)
        field_set_flag(json, "resigned", true);
    if (answer->detail)
        field_set_text(json, "detail", answer->detail);
    field_set_int(json, "time_us", answer->time_us);
    if (answer->by_clock)
        field_set_flag(json, "by_clock", true);
    set_count(json, "nodes", answer->nodes);
    set_count(json, "depth", answer->depth);
    if (answer->has_score)
        field_set_int(json, "score", answer->score);
    if (answer->lines) {
        json_t *lines = json_array();
        for (guint i = 0; i < answer->lines->len; i++)
            json_array_append_new(lines, line_to_json(&g_array_index(answer->lines, Line, i)));
        field_set(json, "lines", lines);
    }
    add_effort(json, &answer->effort);
    if (answer->transcript)
        field_set(json, "transcript", transcript_to_json(answer->transcript));
    return json;
}

static bool has_sound_score(const json_t *json) {
    return field_int(json, "score", G_MAXINT) ==
           field_int_within(json, "score", -SCORE_MATE, SCORE_MATE);
}

static bool add_line(GArray *lines, const json_t *json, Position position, GError **error) {
    if (!has_sound_score(json))
        return refuse(error, ERROR_INPUT, "a line's score is missing or beyond a mate's");
    if (!fields_check_counts(json, (const char *[]){"depth", "trailed", NULL}, error))
        return false;
    Line line = {.score = (int)field_int_within(json, "score", -SCORE_MATE, SCORE_MATE),
                 .depth = (int)field_int_within(json, "depth", 0, MAX_COUNT),
                 .trailed = (int)field_int_within(json, "trailed", 0, (gint64)2 * SCORE_MATE)};
    g_auto(GStrv) moves = g_strsplit(field_text(json, "pv", ""), " ", LINE_MAX_PLIES + 1);
    for (; line.length < LINE_MAX_PLIES && moves[line.length]; line.length++) {
        if (!move_read(&position, moves[line.length], &line.pv[line.length], error))
            return false;
        position = position_after(&position, line.pv[line.length]);
    }
    if (line.length == 0)
        return refuse(error, ERROR_INPUT, "a line has no moves");
    if (lines->len > 0 && line.score > g_array_index(lines, Line, lines->len - 1).score)
        return refuse(error, ERROR_INPUT, "a line scores more than the better line before it");
    g_array_append_val(lines, line);
    return true;
}

static void get_effort(const json_t *json, Effort *effort) {
    effort->attempts = field_int_within(json, "attempts", 0, MAX_COUNT);
    if (effort->attempts == 0 && !field_has(json, "input_tokens"))
        return;
    effort->illegal_tries = field_int_within(json, "illegal_tries", 0, MAX_COUNT);
    effort->cut_off = field_int_within(json, "cut_off", 0, MAX_COUNT);
    effort->filtered = field_int_within(json, "filtered", 0, MAX_COUNT);
    effort->forced = field_flag(json, "forced");
    effort->is_estimated = field_flag(json, "tokens_estimated");
    effort->version = g_intern_string(field_text(json, "model", NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(token_fields); i++)
        G_STRUCT_MEMBER(gint64, effort, token_fields[i].offset) =
            field_int_within(json, token_fields[i].key, 0, G_MAXINT32);
}

static bool check_numbers(const json_t *json, GError **error) {
    static const char *const counts[] = {"time_us",       "nodes",   "depth",    "attempts",
                                         "illegal_tries", "cut_off", "filtered", NULL};
    if (field_has(json, "score") && !has_sound_score(json))
        return refuse(error, ERROR_INPUT, "\"score\" must be a whole number up to a mate's");
    for (size_t i = 0; i < G_N_ELEMENTS(token_fields); i++)
        if (!fields_check_counts(json, (const char *[]){token_fields[i].key, NULL}, error))
            return false;
    return fields_check_counts(json, counts, error) &&
           (field_int(json, "illegal_tries", 0) <= field_int(json, "attempts", 0) ||
            refuse(error, ERROR_INPUT, "an answer has more illegal tries than attempts"));
}

Answer *answer_from_json(const json_t *json, const Position *position, GError **error) {
    Outcome outcome = outcome_from_name(field_text(json, "outcome", ""));
    if (outcome == OUTCOME_COUNT || (outcome == OUTCOME_MOVE) != field_has(json, "move"))
        return refuse_null(error, ERROR_INPUT, "an answer lacks its outcome or move");
    if (!check_numbers(json, error))
        return NULL;
    g_autoptr(Answer) answer = answer_new(outcome, MOVE_NONE);
    if (outcome == OUTCOME_MOVE &&
        !move_read(position, field_text(json, "move", ""), &answer->move, error))
        return NULL;
    get_effort(json, &answer->effort);
    answer->resigned = field_flag(json, "resigned");
    answer->detail = g_strdup(field_text(json, "detail", NULL));
    answer->time_us = field_int_within(json, "time_us", 0, max_amount);
    answer->by_clock = field_flag(json, "by_clock");
    answer->nodes = field_int_within(json, "nodes", 0, max_amount);
    answer->depth = (int)field_int_within(json, "depth", 0, MAX_COUNT);
    answer->has_score = field_has(json, "score");
    answer->score = (int)field_int_within(json, "score", -SCORE_MATE, SCORE_MATE);
    if (field_has(json, "transcript"))
        answer->transcript = transcript_from_json(json_object_get(json, "transcript"));
    const json_t *lines = json_object_get(json, "lines");
    if (lines)
        answer->lines = g_array_new(FALSE, FALSE, sizeof(Line));
    for (size_t i = 0; i < json_array_size(lines); i++)
        if (!add_line(answer->lines, json_array_get(lines, i), *position, error))
            return NULL;
    return g_steal_pointer(&answer);
}

json_t *transcript_to_json(const GPtrArray *transcript) {
    json_t *json = json_array();
    for (guint i = 0; transcript && i < transcript->len; i++) {
        const Message *message = transcript->pdata[i];
        json_array_append_new(json, json_pack("{so,so}", "role", value_text(message->role), "text",
                                              value_text(message->text)));
    }
    return json;
}

GPtrArray *transcript_from_json(const json_t *json) {
    GPtrArray *transcript = transcript_new();
    for (size_t i = 0; i < json_array_size(json); i++)
        transcript_add(transcript, field_text(json_array_get(json, i), "role", ""),
                       field_text(json_array_get(json, i), "text", ""));
    return transcript;
}
