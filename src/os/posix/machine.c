#include "os/machine.h"

#include <string.h>
#include <unistd.h>

#ifdef __linux__
#include <sched.h>
#include <time.h>

static char *read_text(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : NULL;
}

// The number after `label` in a file; 0 for a missing file or "max".
static double read_number(const char *folder, const char *name, const char *label) {
    g_autofree char *text = read_text(folder, name);
    const char *found = text ? strstr(text, label) : NULL;
    return found ? g_ascii_strtod(found + strlen(label), NULL) : 0;
}

static double cpu_quota(const char *folder) {
    double period = read_number(folder, "cpu.max", " ");
    return period > 0 ? read_number(folder, "cpu.max", "") / period : 0;
}

static double memory_limit(const char *folder) {
    return read_number(folder, "memory.max", "");
}

static double tighter(double limit, double other) {
    return other > 0 && other < limit ? other : limit;
}

// The tightest of `limit` and what `read_limit` finds in this cgroup (v2) and those above it.
static double within_cgroups(double limit, double (*read_limit)(const char *folder)) {
    static const char root[] = "/sys/fs/cgroup";
    g_autofree char *groups = read_text("/proc/self", "cgroup");
    const char *own = groups ? strstr(groups, "0::/") : NULL;
    g_autofree char *folder = g_strconcat(root, own ? own + 3 : "/", NULL);
    folder[strcspn(folder, "\n")] = '\0';
    while (strlen(folder) >= strlen(root)) {
        limit = tighter(limit, read_limit(folder));
        *strrchr(folder, '/') = '\0';
    }
    return limit;
}

static guint physical_cores(void) {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return g_get_num_processors();
    g_autoptr(GHashTable) cores = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, &allowed))
            continue;
        g_autofree char *folder = g_strdup_printf("/sys/devices/system/cpu/cpu%d/topology", cpu);
        char *siblings = read_text(folder, "thread_siblings_list");
        g_hash_table_add(cores, siblings ? siblings : g_strdup(folder));
    }
    return g_hash_table_size(cores);
}

guint machine_cores(void) {
    double cores = within_cgroups(physical_cores(), cpu_quota);
    double v1_period = read_number("/sys/fs/cgroup/cpu", "cpu.cfs_period_us", "");
    if (v1_period > 0)
        cores =
            tighter(cores, read_number("/sys/fs/cgroup/cpu", "cpu.cfs_quota_us", "") / v1_period);
    return MAX(1, (guint)cores);
}

gint64 machine_free_mib(void) {
    double bytes = tighter(1e18, 1024 * read_number("/proc", "meminfo", "MemAvailable:"));
    bytes = tighter(bytes, read_number("/sys/fs/cgroup/memory", "memory.limit_in_bytes", ""));
    return (gint64)(within_cgroups(bytes, memory_limit) / (1 << 20));
}

#else

guint machine_cores(void) {
    return g_get_num_processors();
}

gint64 machine_free_mib(void) {
    return (gint64)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 2 / (1 << 20);
}

#endif

double machine_thread_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}
