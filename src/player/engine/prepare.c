// Finds an engine's program, and starts it once to learn what it is and can do.
#include "player/engine/engine.h"

#include "base/text.h"
#include "os/command.h"
#include "player/engine/fingerprint.h"

#include <glib/gstdio.h>
#include <string.h>

// A large tournament must not hold all its engines in memory.
enum { MAX_SPARES = 2 };
static gint spares;

static void stop(void *engine) {
    engine_hang_up(engine);
    g_free(engine);
}

static Engine *take_spare(EngineProgram *program) {
    Engine *spare = g_atomic_pointer_get(&program->spare);
    if (!spare || !g_atomic_pointer_compare_and_exchange(&program->spare, spare, NULL))
        return NULL;
    g_atomic_int_add(&spares, -1);
    return spare;
}

// Saves the first player a start, if the trial can have left no trace in the process.
static void keep_as_spare(EngineProgram *program, Engine *engine) {
    bool is_sound = engine->channel && engine->channel->status == PROCESS_OK && !engine->refusal;
    if (!is_sound || !engine->forgets || g_atomic_int_get(&spares) >= MAX_SPARES)
        return;
    engine->stage = STAGE_START;
    program->spare = g_memdup2(engine, sizeof *engine);
    *engine = (Engine){0};
    g_atomic_int_inc(&spares);
}

static void program_free(gpointer data) {
    EngineProgram *program = data;
    Engine *spare = take_spare(program);
    g_clear_pointer(&spare, stop);
    g_clear_pointer(&program->hashing, g_thread_join);
    g_strfreev(program->argv);
    declaration_free(program->declared);
    g_ptr_array_unref(program->setup);
    if (program->log)
        fclose(program->log);
    g_free(program);
}

static bool did_not_start(Engine *engine, GError **error) {
    g_autofree char *last_output = channel_last_output(engine->channel);
    g_autofree char *trouble = channel_trouble(engine->channel);
    // Some engines die of another protocol's greeting.
    const char *hint = engine->program->declared->name ? "" : " (see --proto)";
    g_autofree char *cause = trouble ? g_strconcat(": ", trouble, hint, NULL)
                                     : g_strdup(" in time (see --start-timeout and --proto)");
    engine_hang_up(engine);
    return refuse(error, ERROR_INPUT, "%s did not start as %s engine%s. %s",
                  engine->spec->info.settings.engine,
                  engine->program->protocol == &uci_protocol ? "a UCI" : "an xboard", cause,
                  last_output);
}

static bool greet_as(Engine *engine, const Protocol *protocol, GError **error) {
    EngineProgram *program = engine->spec->prepared;
    program->protocol = protocol;
    declaration_free(program->declared);
    program->declared = declaration_new();
    engine->channel = engine_greet(engine->spec, NULL, program->declared, error);
    if (!engine->channel && error)
        (*error)->code = ERROR_INPUT;
    return engine->channel &&
           (engine->channel->status == PROCESS_OK || did_not_start(engine, error));
}

static bool greet(Engine *engine, GError **error) {
    const char *asked = engine->spec->info.settings.proto;
    if (asked)
        return greet_as(engine, g_str_equal(asked, "wb") ? &xboard_protocol : &uci_protocol, error);
    g_autoptr(GError) as_uci = NULL;
    if (greet_as(engine, &uci_protocol, &as_uci))
        return true;
    // Unasked, only an engine that declares xboard features is taken for one.
    if (!engine->program->declared->name && greet_as(engine, &xboard_protocol, NULL) &&
        g_hash_table_size(engine->program->declared->features) > 0)
        return true;
    g_propagate_error(error, g_steal_pointer(&as_uci));
    return false;
}

// Defaults are written out, so that a run records them and --resume sees no difference.
static void settle_settings(PlayerSpec *spec) {
    const EngineProgram *program = spec->prepared;
    PlayerSettings *settings = &spec->info.settings;
    spec->info.kind = program->protocol->kind;
    settings->threads = MAX(settings->threads, 1);
    settings->proto = program->protocol == &uci_protocol ? "uci" : "wb";
    settings->movetime = spec->limit.movetime_ms;
    settings->xboard.st = 0;
}

static bool try_out(PlayerSpec *spec, Engine *engine, GError **error) {
    EngineProgram *program = spec->prepared;
    if (!greet(engine, error))
        return false;
    const char *name = program->declared->name;
    spec->info.name = name && *name ? text_line(name) : g_path_get_basename(program->argv[0]);
    spec->info.own_name = g_intern_string(spec->info.name);
    if (!program->protocol->plan_setup(program, spec, error)) {
        g_prefix_error(error, "%s: ", spec->info.name);
        return false;
    }
    settle_settings(spec);
    engine_configure(engine);
    if (engine->channel->status != PROCESS_OK)
        return did_not_start(engine, error);
    spec->info.parts = fingerprint_parts(engine);
    return engine_probe_limit(engine, error);
}

static void *hash_command(void *data) {
    const EngineProgram *program = data;
    g_autofree char *digest = fingerprint_command(program->argv, program->folder);
    return (void *)g_intern_string(digest);
}

static bool prepare(PlayerSpec *spec, GError **error) {
    EngineProgram *program = g_new0(EngineProgram, 1);
    program->setup = g_ptr_array_new_with_free_func(g_free);
    spec->prepared = program;
    spec->free_prepared = program_free;
    program->argv = command_words(spec->info.settings.engine, error);
    if (!program->argv)
        return false;
    const char *folder = program->folder = spec->info.settings.dir;
    if (folder && !g_file_test(folder, G_FILE_TEST_IS_DIR))
        return refuse(error, ERROR_INPUT, "--dir takes a folder, and '%s' is none", folder);
    const char *log_path = spec->info.settings.log_file;
    if (log_path) {
        program->log = g_fopen(log_path, "ab");
        if (!program->log)
            return refuse_to_write(error, ERROR_INPUT, log_path);
        setvbuf(program->log, NULL, _IOLBF, 0);
    }
    // Hashing a program that embeds its network takes as long as starting it.
    program->hashing = g_thread_new("hash", hash_command, program);
    Engine engine = {.spec = spec, .program = program};
    bool usable = try_out(spec, &engine, error);
    if (usable)
        keep_as_spare(program, &engine);
    engine_hang_up(&engine);
    // It takes a core, so it goes on beside the run only where no search is timed.
    if (player_settings_are_untimed(&spec->info.settings))
        spec->info.hashing = g_thread_ref(program->hashing);
    else
        spec->info.sha256 = g_strdup(g_thread_join(g_steal_pointer(&program->hashing)));
    return usable;
}

static void *start(const PlayerSpec *spec) {
    Engine *engine = take_spare(spec->prepared);
    if (engine) {
        // If it has ended or fallen silent meanwhile, the first request starts another.
        channel_allow(engine->channel, G_USEC_PER_SEC);
        engine->program->protocol->synchronize(engine);
    } else {
        engine = g_new0(Engine, 1);
    }
    engine->spec = spec;
    engine->program = spec->prepared;
    return engine;
}

static void expect_game(void *state) {
    Engine *engine = state;
    if (engine->channel && engine->program->protocol->expect_game)
        engine->program->protocol->expect_game(engine);
}

const PlayerClass engine_class = {PLAYER_UCI, prepare,     start,
                                  stop,       engine_play, .expect_game = expect_game};
