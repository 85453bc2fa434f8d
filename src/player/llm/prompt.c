#include "player/llm/prompt.h"

#include "base/pattern.h"
#include "base/resource.h"
#include "base/text.h"
#include "base/text_file.h"
#include "chess/diagram/text.h"
#include "chess/fen.h"
#include "chess/moves.h"
#include "chess/notation.h"
#include "player/llm/wire/wire.h"

// Other braces, such as those of a JSON example, are text.
static Pattern placeholder = {
    "(?|\\{\\{ ?([a-z][\\w -]{0,30}?) ?\\}\\}|\\{ ?([a-z][\\w-]{0,30}) ?\\})"};
static Pattern shows_position = {"\\{ ?(?:fen|board|board[_ -]image|pgn) ?\\}"};
static Pattern shows_image = {"\\{ ?board[_ -]image ?\\}"};

static bool is_initial(const Position *position) {
    Position initial = position_initial();
    return position_equal(position, &initial);
}

static int compare_texts(const void *first, const void *second) {
    return strcmp(first, second);
}

static char *legal_moves_text(const Position *position, bool as_coordinates) {
    MoveList list;
    moves_generate(position, &list);
    MoveText texts[MOVES_MAX];
    for (int i = 0; i < list.count; i++)
        texts[i] =
            as_coordinates ? move_coordinates(list.moves[i]) : move_san(position, list.moves[i]);
    qsort(texts, (size_t)list.count, sizeof *texts, compare_texts);
    GString *text = g_string_new(NULL);
    for (int i = 0; i < list.count; i++)
        g_string_append_printf(text, "%s%s", i ? " " : "", texts[i].text);
    return g_string_free(text, FALSE);
}

// Ends where the next move belongs.
static char *pgn_prefix(const Game *game) {
    const Position *start = game_position_at(game, 0), *now = game_position(game);
    GString *text = g_string_new("[Result \"*\"]\n");
    if (!is_initial(start))
        g_string_append_printf(text, "[SetUp \"1\"]\n[FEN \"%s\"]\n", fen_format(start).text);
    g_autofree char *moves = game_movetext(game);
    g_string_append_printf(text, "\n%s", moves);
    if (now->turn == WHITE)
        g_string_append_printf(text, "%s%d.", *moves ? " " : "", now->fullmove);
    else if (!*moves)
        g_string_append_printf(text, "%d...", now->fullmove);
    return g_string_free(text, FALSE);
}

// NULL for an unknown name.
static char *value_of(const char *name, const PromptFacts *facts) {
    const Position *position = game_position(facts->game);
    if (g_str_equal(name, "fen"))
        return g_strdup(fen_format(position).text);
    if (g_str_equal(name, "board"))
        return diagram_text(position, WHITE);
    if (g_str_equal(name, "board_image"))
        return g_strdup(IMAGE_PLACE);
    if (g_str_equal(name, "side"))
        return g_strdup(color_name(position->turn));
    if (g_str_equal(name, "pgn"))
        return pgn_prefix(facts->game);
    if (g_str_equal(name, "legal_moves") || g_str_equal(name, "legal_uci"))
        return legal_moves_text(position, g_str_equal(name, "legal_uci"));
    if (g_str_equal(name, "problem"))
        return g_strdup(facts->problem ? facts->problem : "");
    if (g_str_equal(name, "summary"))
        return g_strdup(facts->summary ? facts->summary : "");
    if (g_str_equal(name, "budget") || g_str_equal(name, "used"))
        return g_strdup_printf("%" G_GINT64_FORMAT, *name == 'b' ? facts->budget : facts->used);
    return NULL;
}

static char *fill(const char *template, const PromptFacts *facts, GError **error) {
    g_autoptr(GString) source = g_string_new(template), text = g_string_new(NULL);
    gsize from = 0;
    for (Span span = {0}; pattern_next(&placeholder, source, &span); from = span.end) {
        g_autofree char *written = span_group(&span, source);
        g_autofree char *name = g_strdelimit(g_ascii_strdown(written, -1), " -", '_');
        g_autofree char *value = value_of(name, facts);
        if (!value)
            return refuse_null(
                error, ERROR_INPUT,
                "unknown placeholder {%s}: use {fen}, {board}, {board_image}, {side}, {pgn}, "
                "{legal_moves}, {legal_uci}, {problem}, {budget} or {used}",
                written);
        g_string_append(g_string_append_len(text, template + from, span.start - from), value);
    }
    return g_strstrip(g_strconcat(text->str, template + from, NULL));
}

char *prompt_fill(const Prompts *prompts, PromptKind kind, const PromptFacts *facts,
                  bool stands_alone) {
    const char *template = prompts->templates[kind];
    g_autoptr(Game) bare = game_new(game_position(facts->game));
    PromptFacts shown = *facts;
    shown.game = prompts->hides_moves ? bare : facts->game;
    g_autofree char *text = fill(template, &shown, NULL);
    if (!stands_alone || pattern_occurs(&shows_position, template))
        return g_steal_pointer(&text);
    g_autofree char *position = fill(prompts->restatement, &shown, NULL);
    return g_strconcat(text, "\n\n", position, NULL);
}

// A template that withholds the FEN or the board must not have it given away.
static const char *restatement_of(const char *opening) {
    static Pattern has_fen = {"\\{ ?fen ?\\}"}, has_board = {"\\{ ?board ?\\}"};
    if (pattern_occurs(&has_fen, opening))
        return "The position is unchanged, with {side} to move.\nFEN: {fen}";
    if (pattern_occurs(&has_board, opening))
        return "The position is unchanged, with {side} to move.\n{board}";
    return pattern_occurs(&shows_image, opening)
               ? "The position is unchanged, with {side} to move.\n" IMAGE_PLACE
               : "The game is unchanged, with {side} to move.\n{pgn}";
}

static char *read_template(const char *path, bool needs_position, GError **error) {
    g_autofree char *template = small_file_read(path, error), *shown = text_line(path);
    if (!template)
        return NULL;
    Position initial = position_initial();
    g_autoptr(Game) game = game_new(&initial);
    g_autofree char *trial = fill(template, &(PromptFacts){game}, error);
    if (!trial) {
        g_prefix_error(error, "%s: ", shown);
        return NULL;
    }
    if (!*template)
        return refuse_null(error, ERROR_INPUT, "%s is empty", shown);
    if (needs_position && !pattern_occurs(&shows_position, template))
        return refuse_null(
            error, ERROR_INPUT,
            "%s never shows the position: add {fen}, {board}, {board_image} or {pgn}", shown);
    return g_steal_pointer(&template);
}

static bool read_system(Prompts *prompts, const char *path, GError **error) {
    prompts->system = small_file_read(path, error);
    g_autofree char *shown = text_line(path);
    if (prompts->system && pattern_occurs(&shows_position, prompts->system))
        return refuse(error, ERROR_INPUT,
                      "%s: --system is sent as it is; put the position's placeholder in --prompt",
                      shown);
    return prompts->system &&
           (*prompts->system || refuse(error, ERROR_INPUT, "%s is empty", shown));
}

static bool states_position(PromptStyle style, PromptKind kind) {
    return kind < PROMPT_RETRY || style == STYLE_COMPLETION;
}

static char *built_in(const char *name) {
    g_autofree char *path = g_strdup_printf("src/player/llm/prompts/%s.txt", name);
    return g_strdup(resource_text(path, NULL));
}

static const char *template_name(PromptStyle style, PromptKind kind, const char *position_as) {
    static const char *const usual[][PROMPT_COUNT] = {
        [STYLE_CHAT] = {"position", "game", "first", "retry"},
        [STYLE_COMPLETION] = {"completion", "completion", "completion", "completion"},
        [STYLE_AGENT] = {"agent", "agent_game", "agent_game", NULL, "continue", "summarise",
                         "resume", "force"},
    };
    static const struct {
        const char *fen, *moves, *both;
    } asked[] = {
        [STYLE_CHAT] = {"position", "moves", "game"},
        [STYLE_COMPLETION] = {"completion", "completion", "completion_both"},
        [STYLE_AGENT] = {"agent", "agent_moves", "agent_game"},
    };
    if (!position_as || !states_position(style, kind))
        return usual[style][kind];
    return g_str_equal(position_as, "fen")     ? asked[style].fen
           : g_str_equal(position_as, "moves") ? asked[style].moves
                                               : asked[style].both;
}

const char *prompt_position_as(const LlmSettings *settings) {
    if (settings->position_as || settings->prompt)
        return settings->position_as;
    return !g_strcmp0(settings->api, "completions") && g_strcmp0(settings->mode, "agent") ? "moves"
                                                                                          : "fen";
}

// A user's template for the position serves wherever the position is stated, unless another does.
bool prompts_load(Prompts *prompts, PromptStyle style, const LlmSettings *settings,
                  GError **error) {
    if (settings->position_as && settings->prompt)
        return refuse(error, ERROR_INPUT,
                      "--position-as chooses a built-in prompt; leave it out, and put {fen} or "
                      "{pgn} in the template of --prompt");
    prompts->hides_moves = g_strcmp0(settings->position_as, "fen") == 0;
    const char *const paths[PROMPT_COUNT] = {[PROMPT_POSITION] = settings->prompt,
                                             [PROMPT_FIRST] = settings->prompt_first,
                                             [PROMPT_RETRY] = settings->prompt_retry};
    for (int kind = 0; kind < PROMPT_COUNT; kind++) {
        const char *name = template_name(style, kind, settings->position_as), *path = paths[kind];
        if (!name)
            continue;
        char **template = &prompts->templates[kind];
        if (path)
            *template =
                read_template(path, states_position(style, kind) && kind != PROMPT_FIRST, error);
        else if (states_position(style, kind) && settings->prompt)
            *template = g_strdup(prompts->templates[PROMPT_POSITION]);
        else
            *template = built_in(name);
        if (!*template)
            return false;
        prompts->has_image |= pattern_occurs(&shows_image, *template);
    }
    prompts->restatement = restatement_of(prompts->templates[PROMPT_POSITION]);
    return !settings->system || read_system(prompts, settings->system, error);
}

void prompts_clear(Prompts *prompts) {
    for (int kind = 0; kind < PROMPT_COUNT; kind++)
        g_clear_pointer(&prompts->templates[kind], g_free);
    g_clear_pointer(&prompts->system, g_free);
}

void prompts_list(const Prompts *prompts, json_t *array) {
    for (int kind = 0; kind < PROMPT_COUNT; kind++)
        json_array_append_new(array, value_text(prompts->templates[kind]));
    if (prompts->system)
        json_array_append_new(array, value_text(prompts->system));
}

PromptKind prompt_opening_kind(const Game *game, bool in_game) {
    if (!in_game)
        return PROMPT_POSITION;
    return !game_plies(game) && is_initial(game_position(game)) ? PROMPT_FIRST : PROMPT_GAME;
}
