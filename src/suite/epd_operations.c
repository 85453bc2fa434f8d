#include "suite/epd_operations.h"

#include "chess/fen.h"

#include <string.h>

#define BLANKS " \t"

// EpdOpcode's first; then other common ones, known only so that a missing ';' can be seen.
static const char *const opcodes[] = {"bm",  "am", "id", "c0",  "c7", "c8", "c9", "hmvc", "fmvn",
                                      "ae",  "c1", "c2", "c3",  "c4", "c5", "c6", "acd",  "acn",
                                      "acs", "ce", "dm", "eco", "pm", "pv", "sm"};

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

static char *unquote(char *operand) {
    if (*operand != '"')
        return operand;
    char *closing = closing_quote(operand++);
    if (closing)
        *closing = '\0';
    char *out = strchr(operand, '\\');
    for (const char *in = out; in; in++) {
        in += in[0] == '\\' && (in[1] == '"' || in[1] == '\\');
        if (!(*out++ = *in))
            break;
    }
    return g_strstrip(operand);
}

static void keep_other(EpdOperations *operations, const char *text) {
    if (operations->others)
        g_string_append_c(operations->others, ' ');
    else
        operations->others = g_string_new(NULL);
    g_string_append_printf(operations->others, "%s;", text);
}

EpdOperations epd_operations_split(char *text) {
    EpdOperations operations = {0};
    const char *open_quote = NULL;
    while (*(text += strspn(text, BLANKS ";-,")) && *text != '#') {
        size_t length = word_length(text);
        int opcode = find_opcode(text, length);
        char *operand = text + length + strspn(text + length, BLANKS);
        char *end = operands_end(operand, &open_quote), *next = *end ? end + 1 : end;
        bool unclosed = open_quote && memchr(operand, '"', (size_t)(end - operand));
        bool is_prose = !g_ascii_isalpha(*text) ||
                        (opcode < 0 && !*end && *operand != '"' && !g_ascii_isdigit(*operand));
        *end = '\0';
        g_strchomp(operand);
        operations.unclosed_quote |= unclosed && !is_prose;
        if (opcode < 0 || opcode >= EPD_OPCODE_COUNT) {
            if (!is_prose && !unclosed)
                keep_other(&operations, g_strchomp(text));
        } else if (operations.operands[opcode]) {
            operations.repeated = opcodes[opcode];
        } else {
            operations.operands[opcode] = unquote(operand);
        }
        text = next;
    }
    return operations;
}

static void read_clock(const char *operand, guint least, int *clock) {
    guint64 value;
    if (operand && g_ascii_string_to_unsigned(operand, 10, least, FEN_MAX_CLOCK, &value, NULL))
        *clock = (int)value;
}

void epd_operations_set_clocks(const EpdOperations *operations, Position *position) {
    read_clock(operations->operands[EPD_HMVC], 0, &position->halfmove_clock);
    read_clock(operations->operands[EPD_FMVN], 1, &position->fullmove);
}
