#include "render/page/page.h"

#include "base/resource.h"
#include "os/output.h"

#define FOLDER "src/render/page/"

#define STYLES "page.css controls.css charts.css positions.css costs.css games.css plots.css"
#define SCRIPTS                                                                                    \
    "dom.js charts.js table.js board.js browser.js loss.js rating.js comparison.js "               \
    "match.js games.js costs.js leaderboard.js plots.js tactics.js history.js main.js"

static char *joined(const char *names) {
    g_auto(GStrv) files = g_strsplit(names, " ", -1);
    GString *text = g_string_new(NULL);
    for (char **file = files; *file; file++) {
        g_autofree char *path = g_strconcat(FOLDER, *file, NULL);
        g_string_append(text, resource_text(path, NULL));
    }
    return g_string_free(text, FALSE);
}

// The Content-Security-Policy allows the page's own style and script by these, and nothing else.
static char *policy_hash(const char *text) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)text, -1);
    guint8 digest[32];
    gsize length = sizeof digest;
    g_checksum_get_digest(checksum, digest, &length);
    return g_base64_encode(digest, length);
}

// Without a "<", no text can end the element that holds the data.
static char *embeddable(const json_t *data) {
    g_autofree char *text = json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(12));
    g_auto(GStrv) parts = g_strsplit(text, "<", -1);
    return g_strjoinv("\\u003c", parts);
}

size_t page_bytes_of(const json_t *json) {
    g_autofree char *text = embeddable(json);
    return strlen(text);
}

bool page_write(const char *path, const char *view, json_t *report, GError **error) {
    g_autofree char *style = joined(STYLES), *script = joined(SCRIPTS);
    g_autoptr(json_t) content =
        json_pack("{ss,ss,so}", "view", view, "version", STS_RATING_VERSION, "report", report);
    g_autofree char *data = embeddable(content);
    g_autofree char *style_hash = policy_hash(style), *script_hash = policy_hash(script);
    // The data goes last, so that nothing in it is taken for a slot.
    const char *const slots[][2] = {
        {"{{style-hash}}", style_hash}, {"{{script-hash}}", script_hash},
        {"{{style}}", style},           {"{{pieces}}", resource_text(FOLDER "pieces.svg", NULL)},
        {"{{script}}", script},         {"{{data}}", data}};
    g_autoptr(GString) page = g_string_new(resource_text(FOLDER "page.html", NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(slots); i++)
        g_string_replace(page, slots[i][0], slots[i][1], 1);
    return output_write_text(path, page->str, error);
}
