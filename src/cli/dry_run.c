#include "cli/dry_run.h"

#include "cli/show.h"
#include "rating/offline/export.h"
#include "render/rating/forecast.h"

// Those that yield to --dry-run have had their warning.
static void warn_of_idle_options(const Arguments *arguments) {
    for (guint i = 0; i < arguments->given->len; i++) {
        const Option *option = arguments->given->pdata[i];
        bool needs_answers = (option->file == FILE_REPLACED && option->reports) ||
                             g_str_has_prefix(option->name, "fail-");
        bool is_told = arguments->dry_run && g_strcmp0(option->yields_to[1], "dry-run") == 0;
        if (needs_answers && !is_told)
            g_warning("--%s does nothing beside %s", option->name,
                      arguments->dry_run ? "--dry-run" : "an export");
    }
}

static Status export_requests(const Arguments *arguments, const Questions *questions,
                              const JobOutline *outline, const char *prompts_path,
                              const char *batch_path, GError **error) {
    const char *paths[] = {[EXPORT_PROMPTS] = prompts_path, [EXPORT_BATCH] = batch_path};
    guint requests = 0;
    for (ExportFormat format = 0; format < G_N_ELEMENTS(paths); format++) {
        if (!paths[format])
            continue;
        if (!offline_export(questions, outline->tasks, format, paths[format], &requests, error))
            return STATUS_OF_ERROR;
        g_message("Wrote %u request%s to %s. To score the replies, run with the same positions "
                  "and -e replies:FILE",
                  requests, requests == 1 ? "" : "s", paths[format]);
    }
    if (arguments->json)
        show_json(json_pack("{si}", "requests", requests));
    return STATUS_DONE;
}

Status dry_run(const Arguments *arguments, const RateSettings *settings, const char *prompts_path,
               const char *batch_path, GError **error) {
    g_autoptr(Questions) questions = questions_new(&settings->plan, settings->players, error);
    g_autoptr(JobOutline) outline =
        questions ? rate_outline(settings, &arguments->job, prompts_path || batch_path, error)
                  : NULL;
    if (!outline)
        return STATUS_OF_ERROR;
    warn_of_idle_options(arguments);
    if (!arguments->dry_run)
        return export_requests(arguments, questions, outline, prompts_path, batch_path, error);
    offline_warn_of_unknown_ids(questions);
    g_autoptr(Forecast) forecast = forecast_new(questions, outline, &arguments->job.budget);
    if (arguments->json)
        show_json(forecast_to_json(forecast));
    else
        forecast_print_text(stdout, forecast);
    return STATUS_DONE;
}
