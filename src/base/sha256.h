// SHA-256 of what comes in pieces, such as an engine or a suite. OpenSSL uses the processor's
// instructions for it, and is several times as fast as GChecksum.
#pragma once

#include <glib.h>

typedef struct evp_md_ctx_st Sha256;

Sha256 *sha256_new(void);
Sha256 *sha256_copy(const Sha256 *sum);
void sha256_free(Sha256 *sum);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sha256, sha256_free)

void sha256_add(Sha256 *sum, const void *bytes, size_t size);
// Without its NUL.
void sha256_add_text(Sha256 *sum, const char *text);
// In hexadecimal, newly allocated. Nothing can be added afterwards.
char *sha256_finish(Sha256 *sum);
