// The suites that have a name: those that are compiled into the program, and the published ones of
// epd/catalogue.json, of which the user's cache holds verified copies.
#pragma once

#include "base/error.h"

#define DEFAULT_SUITE "all-moves"

typedef struct {
    const char *name;      // "fresh"
    const char *resource;  // its path in the source tree
    const char *id_prefix; // how its ids start
} BuiltIn;

// Ends with an entry whose name is NULL.
const BuiltIn *built_in_list(void);
// The entry called `name`, or NULL.
const BuiltIn *built_in_find(const char *name);

// Lives as long as the program.
typedef struct {
    const char *name; // "sts-v5"
    const char *file; // "STS1-STS15_LAN_v5.epd"
    const char *url;
    const char *sha256; // of the file's bytes
    const char *digest; // of its content: see Suite.digest
    const char *credit;
    int positions, max_points;
} Published;

// Ends with an entry whose name is NULL.
const Published *catalogue_list(void);
// The entry whose name, file name or digest is `key`, or NULL.
const Published *catalogue_find(const char *key);

// Where the cache keeps the suite, whether or not it is there. Newly allocated.
char *catalogue_cache_path(const Published *published);
// Where STS_RATING_MIRROR has it, as a path or a URL. Newly allocated; NULL without a mirror.
char *catalogue_mirror_place(const Published *published);
// Whether the file at `path` is the published one, byte for byte.
bool catalogue_verify(const Published *published, const char *path);
// The cache's path, after a download (from STS_RATING_MIRROR when set) unless a sound copy is
// there.
char *catalogue_fetch(const Published *published, GError **error);
