#include "base/sha256.h"

#include <openssl/evp.h>
#include <openssl/sha.h>
#include <string.h>

static void must(int has_worked) {
    if (!has_worked)
        g_error("OpenSSL gives no SHA-256");
}

Sha256 *sha256_new(void) {
    Sha256 *sum = EVP_MD_CTX_new();
    must(sum && EVP_DigestInit(sum, EVP_sha256()));
    return sum;
}

Sha256 *sha256_copy(const Sha256 *sum) {
    Sha256 *copy = EVP_MD_CTX_new();
    must(copy && EVP_MD_CTX_copy(copy, sum));
    return copy;
}

void sha256_free(Sha256 *sum) {
    EVP_MD_CTX_free(sum);
}

void sha256_add(Sha256 *sum, const void *bytes, size_t size) {
    must(EVP_DigestUpdate(sum, bytes, size));
}

void sha256_add_text(Sha256 *sum, const char *text) {
    sha256_add(sum, text, strlen(text));
}

char *sha256_finish(Sha256 *sum) {
    unsigned char digest[SHA256_DIGEST_LENGTH];
    must(EVP_DigestFinal(sum, digest, NULL));
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < sizeof digest; i++)
        g_string_append_printf(text, "%02x", digest[i]);
    return g_string_free(text, FALSE);
}
