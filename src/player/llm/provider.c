#include "player/llm/provider.h"

static const Provider providers[] = {
    {"openai", "https://api.openai.com/v1", "OPENAI_API_KEY", &responses_wire, true,
     "OPENAI_BASE_URL", "max_completion_tokens"},
    {"anthropic", "https://api.anthropic.com/v1", "ANTHROPIC_API_KEY", &messages_wire, true,
     "ANTHROPIC_BASE_URL"},
    {"openrouter", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY", &chat_wire, true,
     .nested_effort = true},
    {"huggingface", "https://router.huggingface.co/v1", "HF_TOKEN", &chat_wire, true},
    {"gemini", "https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY",
     &chat_wire, true},
    {"ollama", "http://localhost:11434/v1", "OLLAMA_API_KEY", &chat_wire, .wraps_text = true,
     .shifts_context = true},
    {"llamacpp", "http://localhost:8080/v1", "LLAMA_API_KEY", &chat_wire},
    {"vllm", "http://localhost:8000/v1", "VLLM_API_KEY", &chat_wire},
};

const Provider *provider_named(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(providers); i++)
        if (g_ascii_strcasecmp(providers[i].name, name) == 0)
            return &providers[i];
    return NULL;
}

const Provider *provider_at(const char *host) {
    for (size_t i = 0; i < G_N_ELEMENTS(providers); i++) {
        g_autofree char *own = NULL;
        g_uri_split_network(providers[i].base_url, G_URI_FLAGS_NONE, NULL, &own, NULL, NULL);
        if (providers[i].hosted && g_ascii_strcasecmp(own, host) == 0)
            return &providers[i];
    }
    return NULL;
}

char *provider_names(void) {
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(providers); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", providers[i].name);
    return g_string_free(names, FALSE);
}
