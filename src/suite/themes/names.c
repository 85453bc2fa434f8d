#include "suite/themes/names.h"

#include "base/text.h"

#include <stdbool.h>
#include <string.h>

// Each theme's title, and how the ids of STS start to name it.
static const struct {
    const char *title, *in_ids;
} themes[THEME_COUNT] = {
    {"Undermining", "Undermine"},
    {"Open Files and Diagonals", "Open Files"},
    {"Knight Outposts", "Knight Outposts"},
    {"Square Vacancy", "Square Vacancy"},
    {"Bishop vs Knight", "Bishop vs Knight"},
    {"Re-Capturing", "Recapturing"},
    {"Offer of Simplification", "Offer of Simplification"},
    {"Advancement of f/g/h Pawns", "AKPC"},
    {"Advancement of a/b/c Pawns", "Advancement of a/b/c"},
    {"Simplification", "Simplification"},
    {"Activity of the King", "King Activity"},
    {"Center Control", "Center Control"},
    {"Pawn Play in the Center", "Pawn Play in the Center"},
    {"Queens and Rooks to the 7th rank", "7th Rank"},
    {"Avoid Pointless Exchange", "AT."},
    {"Endgames"},
    {"Attack on the King"},
    {"Defence of the King"},
    {"Passed Pawns"},
    {"Tactics"},
};

// Lichess's tags that say what to find, the most telling first; then those for the game's phase.
static const char *const motifs[] = {"mate",
                                     "underPromotion",
                                     "enPassant",
                                     "doubleCheck",
                                     "interference",
                                     "xRayAttack",
                                     "zugzwang",
                                     "intermezzo",
                                     "capturingDefender",
                                     "trappedPiece",
                                     "clearance",
                                     "attraction",
                                     "deflection",
                                     "skewer",
                                     "discoveredAttack",
                                     "pin",
                                     "fork",
                                     "hangingPiece",
                                     "promotion",
                                     "sacrifice",
                                     "quietMove",
                                     "defensiveMove",
                                     "advancedPawn",
                                     "exposedKing",
                                     "kingsideAttack",
                                     "queensideAttack",
                                     "opening",
                                     "middlegame",
                                     "endgame"};

static bool starts_with(const char *text, const char *start) {
    return g_ascii_strncasecmp(text, start, strlen(start)) == 0;
}

const char *theme_title(int number) {
    return themes[number - 1].title;
}

static bool names_theme(const char *text, int number) {
    text += strspn(text, " :-");
    return starts_with(text, themes[number - 1].title) ||
           starts_with(text, themes[number - 1].in_ids);
}

// The 7 of "(v7.0)" or "(7.0)", when that is a theme. `*rest` gets what follows the bracket.
static int bracketed_number(const char *bracket, const char **rest) {
    const char *digits = bracket + 1 + (g_ascii_tolower(bracket[1]) == 'v');
    const char *end = digits + strspn(digits, "0123456789.");
    guint64 number = g_ascii_strtoull(digits, NULL, 10);
    *rest = end + 1;
    return *end == ')' && number <= STS_THEME_COUNT ? (int)number : 0;
}

int theme_sts_number(const char *id) {
    bool says_sts = starts_with(id, "STS") && !g_ascii_isalpha(id[3]);
    for (const char *bracket = id, *rest; (bracket = strchr(bracket, '(')); bracket++) {
        int number = bracketed_number(bracket, &rest);
        // Another suite's "(v1.0)" is a version, unless the theme's title follows.
        if (number && (says_sts || names_theme(rest, number)))
            return number;
    }
    for (int number = 1; says_sts && number <= STS_THEME_COUNT; number++)
        if (names_theme(id + 3, number))
            return number;
    return starts_with(id, "Undermine.") ? 1 : 0;
}

const char *theme_extra_title(const char *id) {
    const char *bracket = strchr(id, '(');
    for (int number = THEME_ENDGAME; bracket && number <= THEME_COUNT; number++) {
        char mark[48] = "(v";
        char *title = g_stpcpy(text_write_number(mark + 2, number), ".1) ");
        g_stpcpy(g_stpcpy(title, theme_title(number)), ".");
        if (g_str_has_prefix(bracket, mark))
            return theme_title(number);
    }
    return NULL;
}

size_t theme_prefix_length(const char *id) {
    size_t length = strlen(id);
    if (length >= 2 && g_ascii_islower(id[length - 1]) && g_ascii_isdigit(id[length - 2]))
        length--;
    while (length && g_ascii_isdigit(id[length - 1]))
        length--;
    while (length && strchr(" .-_#:/", id[length - 1]))
        length--;
    return length;
}

char *theme_group(const char *id) {
    if (!id || theme_sts_number(id))
        return NULL;
    const char *title = theme_extra_title(id);
    if (title)
        return g_strdup(title);
    size_t length = theme_prefix_length(id);
    return length ? g_strndup(id, length) : NULL;
}

const char *theme_of_tags(const char *tags) {
    size_t best = G_N_ELEMENTS(motifs);
    while (*tags) {
        size_t length = strcspn(tags, " ");
        char initial = g_ascii_tolower(*tags);
        for (size_t i = 0; i < best; i++)
            if (*motifs[i] == initial && g_ascii_strncasecmp(tags, motifs[i], length) == 0 &&
                !motifs[i][length])
                best = i;
        tags += length + (tags[length] != '\0');
    }
    return best < G_N_ELEMENTS(motifs) ? motifs[best] : "other";
}
