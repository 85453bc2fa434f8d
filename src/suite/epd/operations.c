#include "suite/epd/operations.h"

#include "base/pattern.h"
#include "base/text.h"
#include "chess/fen.h"
#include "chess/notation.h"
#include "chess/pgn/reader.h"
#include "chess/typography.h"

#include <string.h>

#define BLANKS " \t"

// EpdOpcode's first; then other common ones, known only so that a missing ';' can be seen.
static const char *const opcodes[] = {"bm",   "am",   "id",  "c0", "c7",      "c8",      "c9",
                                      "hmvc", "fmvn", "ae",  "dm", "replies", "history", "c1",
                                      "c2",   "c3",   "c4",  "c5", "c6",      "acd",     "acn",
                                      "acs",  "ce",   "eco", "pm", "pv",      "sm"};

static size_t word_length(const char *text) {
    size_t length = 0;
    while (g_ascii_isalnum(text[length]) || text[length] == '_')
        length++;
    return length;
}

static int find_opcode(const char *word, size_t length) {
    if (length < 2)
        return -1;
    char first = g_ascii_tolower(word[0]), second = g_ascii_tolower(word[1]);
    for (size_t i = 0; i < G_N_ELEMENTS(opcodes); i++)
        if (opcodes[i][0] == first && opcodes[i][1] == second &&
            g_ascii_strncasecmp(word, opcodes[i], length) == 0 && !opcodes[i][length])
            return (int)i;
    return -1;
}

// "c7" is also a move and "am" a word, so what follows must fit.
static bool starts_operation(const char *word) {
    size_t length = word_length(word);
    int opcode = find_opcode(word, length);
    const char *operand = word + length + strspn(word + length, BLANKS);
    if (opcode < 0 || !*operand || *operand == ';' || (operand == word + length && *operand != '"'))
        return false;
    if (opcode == EPD_BM || opcode == EPD_AM)
        return strcspn(operand, "012345678-") < strcspn(operand, BLANKS ";");
    return *operand == '"' || word[1] < '1' || word[1] > '8';
}

static char *closing_quote(char *opening) {
    char *at = opening + 1;
    while (*(at += strcspn(at, "\"\\")) == '\\')
        at += at[1] ? 2 : 1;
    return *at ? at : NULL;
}

// The ';', blank or NUL at which the operands that start at `at` end. `*open_quote` gets the first
// quote of the line that is never closed; no later one can be.
static char *operands_end(char *at, const char **open_quote) {
    for (bool first = true; *at && *at != ';'; first = false) {
        if (!first && (at[-1] == ' ' || at[-1] == '\t') && starts_operation(at))
            return at - 1;
        char *closing = *at == '"' && !*open_quote ? closing_quote(at) : NULL;
        if (*at == '"' && !closing && !*open_quote)
            *open_quote = at;
        at = closing ? closing + 1 : at + 1 + strcspn(at + 1, BLANKS ";\"");
        at += strspn(at, BLANKS);
    }
    return at;
}

static void note_stray(EpdOperations *operations, const char *text) {
    if (!*operations->stray)
        g_strlcpy(operations->stray, text, sizeof operations->stray);
}

// Text after the closing quote is noted, since it may be the rest of a list.
static char *unquote(char *operand, EpdOperations *operations) {
    if (*operand != '"')
        return operand;
    char *closing = closing_quote(operand++);
    if (closing) {
        char *rest = closing + 1 + strspn(closing + 1, BLANKS ",\"");
        if (*rest == '#')
            operations->remark = rest;
        else
            note_stray(operations, rest);
        *closing = '\0';
    }
    char *out = strchr(operand, '\\');
    for (const char *in = out; in; in++) {
        in += in[0] == '\\' && (in[1] == '"' || in[1] == '\\');
        if (!(*out++ = *in))
            break;
    }
    return g_strstrip(operand);
}

// A line while it is split.
typedef struct {
    EpdOperations operations;
    const Position *position;
    bool is_opening;
    const char *open_quote;
    bool is_first;      // no operation has come yet
    bool is_beside_fen; // nor has a separator, after which a remark may stand
} Splitter;

static bool is_moves_opcode(const char *text) {
    return word_length(text) == strlen("moves") && !g_ascii_strncasecmp(text, "moves", 5);
}

static MoveParse parse_first_word(const Splitter *splitter, const char *text) {
    text += strspn(text, "0123456789") && strchr(text, '.') ? strspn(text, "0123456789. ") : 0;
    char word[16] = {0};
    memcpy(word, text, MIN(strcspn(text, BLANKS ";,"), sizeof word - 1));
    bool is_perft = word[0] == 'D' && g_ascii_isdigit(word[1]) && !word[2];
    return is_perft ? MOVE_INVALID : move_parse(splitter->position, word, &(Move){0});
}

// Where the moves start, if `text` is the moves that are played from the position; else NULL.
static char *find_moves(const Splitter *splitter, char *text) {
    size_t length = word_length(text);
    if (splitter->is_first && is_moves_opcode(text))
        return text + length;
    if (!splitter->is_first || !splitter->is_opening ||
        text[length + strspn(text + length, BLANKS)] == '"')
        return NULL;
    // A remark often gives the moves that led to the position, and c4 is an opcode too.
    MoveParse parse = parse_first_word(splitter, text);
    bool must_be_moves = splitter->is_beside_fen && find_opcode(text, length) < 0;
    return parse == MOVE_PARSED || (parse != MOVE_INVALID && must_be_moves) ? text : NULL;
}

// Whether text with no opcode that we know may be something mistyped, and not a remark.
static bool is_stray(const Splitter *splitter, const char *text, bool is_ended) {
    if (is_moves_opcode(text) || fen_opens(text))
        return true;
    // After bm, a move is more of the solution, for which an opening has no use.
    if (parse_first_word(splitter, text) == MOVE_PARSED)
        return !splitter->is_opening || !splitter->operations.operands[EPD_BM];
    bool is_operation = g_ascii_isalpha(*text) && (is_ended || strchr(text, '"'));
    bool is_label = strchr("[({%/|", *text) || result_parse(text, &(GameResult){0});
    return splitter->is_beside_fen && !is_operation && !is_label;
}

// Takes the operation at the start of `text`, and gives what follows it.
static char *take_operation(Splitter *splitter, char *text) {
    EpdOperations *operations = &splitter->operations;
    size_t length = word_length(text);
    int opcode = find_opcode(text, length);
    char *moves = find_moves(splitter, text);
    char *operand = moves ? text : text + length + strspn(text + length, BLANKS);
    char *end = operands_end(operand, &splitter->open_quote), *next = *end ? end + 1 : end;
    bool unclosed = splitter->open_quote && memchr(operand, '"', (size_t)(end - operand));
    bool is_prose = !g_ascii_isalpha(*text) ||
                    (opcode < 0 && !*end && *operand != '"' && !g_ascii_isdigit(*operand));
    *end = '\0';
    g_strchomp(operand);
    g_strchomp(text);
    if (moves) {
        char *remark = strstr(moves, " # ");
        if (remark) {
            *remark = '\0';
            operations->remark = remark + 1;
        }
        operations->moves = moves;
        return next;
    }
    operations->unclosed_quote |= unclosed && !is_prose;
    if ((opcode < 0 || !*operand) && is_stray(splitter, text, next > end))
        note_stray(operations, text);
    bool is_interpreted = opcode >= 0 && opcode < EPD_OPCODE_COUNT;
    bool is_other = !is_interpreted && !is_prose && !unclosed;
    if (is_other && operations->others)
        g_string_append_printf(operations->others, "%s%s;", operations->others->len ? " " : "",
                               text);
    if (!is_other && !is_interpreted && !*next)
        operations->remark = text;
    if (opcode == EPD_ID && !operations->id_start) {
        operations->id_start = operand;
        operations->id_end = operand + strlen(operand);
    }
    if (is_interpreted && operations->operands[opcode])
        operations->repeated = opcodes[opcode];
    else if (is_interpreted)
        operations->operands[opcode] = unquote(operand, operations);
    return next;
}

EpdOperations epd_operations_split(char *text, const Position *position, bool is_opening,
                                   GString *others) {
    Splitter splitter = {
        {.others = others}, .position = position, .is_opening = is_opening, .is_first = true};
    splitter.is_beside_fen = strspn(text, BLANKS "-") == strspn(text, BLANKS ";-,");
    while (*(text += strspn(text, BLANKS ";-,")) && *text != '#') {
        text = take_operation(&splitter, text);
        splitter.is_first = splitter.is_beside_fen = false;
    }
    if (*text)
        splitter.operations.remark = text;
    return splitter.operations;
}

static void read_clock(EpdOperations *operations, EpdOpcode opcode, guint least, int *clock) {
    const char *operand = operations->operands[opcode];
    guint64 value;
    if (!operand)
        return;
    if (!g_ascii_string_to_unsigned(operand, 10, 0, FEN_MAX_CLOCK, &value, NULL)) {
        g_autofree char *operation = g_strjoin(" ", opcodes[opcode], operand, NULL);
        note_stray(operations, operation);
    } else if (value >= least) {
        *clock = (int)value;
    }
}

void epd_operations_set_clocks(EpdOperations *operations, Position *position) {
    read_clock(operations, EPD_HMVC, 0, &position->halfmove_clock);
    read_clock(operations, EPD_FMVN, 1, &position->fullmove);
}

static void save_prose(EpdOperations *operations, const char *comment) {
    if (!comment || !*comment)
        return;
    GString *others = operations->others;
    g_autofree char *taken = g_strconcat("; ", others->str, NULL), *quoted = text_quoted(comment);
    char opcode[] = "; c1 ";
    while (opcode[3] < '6' && strstr(taken, opcode))
        opcode[3]++;
    g_string_append_printf(others, "%sc%c %s;", others->len ? " " : "", opcode[3], quoted);
}

void epd_operations_save_prose(EpdOperations *operations) {
    static Pattern entry = {"[1-8O0](?:[ =]*[QRBN])?[ +#!?]*= *\\d"};
    char *const *operands = operations->operands;
    if (operands[EPD_C0] && !pattern_occurs(&entry, operands[EPD_C0]))
        save_prose(operations, operands[EPD_C0]);
    bool has_table = operands[EPD_C8] && g_ascii_isdigit(*operands[EPD_C8]) &&
                     (operands[EPD_C7] || operands[EPD_C9]);
    for (EpdOpcode opcode = EPD_C7; !has_table && opcode <= EPD_C9; opcode++)
        save_prose(operations, operands[opcode]);
    if (operations->remark)
        save_prose(operations, operations->remark + strspn(operations->remark, BLANKS "#%/"));
}

void epd_unquote_cell(GString *line) {
    static Pattern cell = {"\\A\"((?:[^\"]++|\"\")*+)\"[,;\\s]*\\z"};
    g_auto(GStrv) groups = *line->str == '"' ? pattern_groups(&cell, line->str) : NULL;
    if (groups)
        g_string_replace(g_string_assign(line, groups[1]), "\"\"", "\"", 0);
}

void epd_replace_id(GString *line, const char *id) {
    epd_unquote_cell(line);
    typography_plain_separators(line);
    g_autofree char *copy = g_strdup(line->str), *quoted = text_quoted(id);
    char *rest = copy + strspn(copy, BLANKS "\f\x1a");
    Position position;
    fen_read((const char **)&rest, &position, &(unsigned){0}, NULL);
    EpdOperations operations = epd_operations_split(rest, &position, false, NULL);
    g_string_erase(line, operations.id_start - copy, operations.id_end - operations.id_start);
    g_string_insert(line, operations.id_start - copy, quoted);
}

bool epd_is_comment(const char *line) {
    line += strspn(line, BLANKS ",\f\x1a"); // old files end with Ctrl-Z
    return !*line || strchr("#;%", *line) || g_str_has_prefix(line, "//") ||
           g_str_has_prefix(line, MARKDOWN_FENCE);
}

bool epd_has_remark(const char *comment) {
    return comment[strspn(comment, BLANKS ",;\f\x1a")] && !strstr(comment, MARKDOWN_FENCE);
}

bool epd_is_title(const char *line) {
    static Pattern fields = {
        " [wb] [-kq]+ (?:-|[a-h][36])|^startpos|^(?:1\\. *)?(?-i)N?[a-h][1-8]"};
    return !fen_opens(line) && !fen_occurs(line) && !pattern_occurs(&fields, line);
}

Game *epd_parse_game(const char *line, bool is_opening, unsigned *repairs, GError **error) {
    g_autoptr(GString) text = g_string_new(line);
    typography_plain_separators(text);
    char *rest = text->str + strspn(text->str, BLANKS);
    // A spreadsheet quotes the cell.
    char *closing = *rest == '"' ? strchr(++rest, '"') : NULL;
    if (closing)
        *closing = ' ';
    Position position;
    if (!fen_read((const char **)&rest, &position, repairs, error))
        return NULL;
    EpdOperations operations = epd_operations_split(rest, &position, is_opening, NULL);
    epd_operations_set_clocks(&operations, &position);
    g_autoptr(Game) game = game_new(&position);
    if (operations.moves && !pgn_play_moves(game, operations.moves, error))
        return NULL;
    if (!*operations.stray)
        return g_steal_pointer(&game);
    g_autofree char *shown = text_excerpt(operations.stray, 40);
    return refuse_null(error, ERROR_INPUT,
                       "unexpected '%s': moves come right after the FEN, and a remark after #",
                       shown);
}

bool epd_parse_position(const char *line, Position *position, unsigned *repairs, GError **error) {
    // Nearly all in big files are a FEN and no more.
    const char *rest = line;
    if (repairs && fen_read(&rest, position, repairs, NULL) && !*rest)
        return true;
    g_autoptr(Game) game = epd_parse_game(line, false, repairs, error);
    if (game)
        *position = *game_position(game);
    return game != NULL;
}
