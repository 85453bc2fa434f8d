// The loop is in assembly, so that no compiler, flag or system can change its speed. Stored speeds
// rest on it: do not change an instruction. The C at the end says what it does.
#include "os/yardstick.h"

#define MAGIC UINT64_C(6364136223846793005)

uint64_t yardstick_run(const uint64_t table[YARDSTICK_ENTRIES], uint64_t seed, uint64_t rounds) {
    uint64_t sum = 0;
#if defined(__x86_64__)
    // The registers are named, since their choice changes the length of the code.
    __asm__(".p2align 6\n"
            "1: imul %%rdx, %%rax;  inc %%rax\n"
            "   mov %%rax, %%r8;  ror $21, %%r8;  and %%rax, %%r8\n"
            "   mov %%rax, %%r9;  ror $43, %%r9;  and %%r9, %%r8;  or $1, %%r8\n"
            "2: xor %%r9d, %%r9d;  tzcnt %%r8, %%r9;  mov (%%rsi,%%r9,8), %%r9\n"
            "   and %%rax, %%r9;  imul %%rdx, %%r9;  shr $53, %%r9;  mov (%%rsi,%%r9,8), %%r9\n"
            "   mov %%r9, %%r10\n"
            "   mov %%r10, %%r11;  shl $8, %%r11;  and %%rax, %%r11;  or %%r11, %%r10\n"
            "   mov %%r10, %%r11;  shl $8, %%r11;  and %%rax, %%r11;  or %%r11, %%r10\n"
            "   add %%r10, %%rdi;  test $31, %%r9b;  jnz 3f\n"
            "   ror $7, %%rdi\n"
            "3: lea -1(%%r8), %%r9;  and %%r9, %%r8;  jnz 2b\n"
            "   dec %%rcx;  jnz 1b\n"
            : "+&a"(seed), "+&c"(rounds), "+&D"(sum)
            : "S"(table), "d"(MAGIC)
            : "r8", "r9", "r10", "r11", "cc", "memory");
#elif defined(__aarch64__)
    __asm__(".p2align 6\n"
            "1: mul %0, %0, %4\n  add %0, %0, #1\n"
            "   and x8, %0, %0, ror #21\n  and x8, x8, %0, ror #43\n  orr x8, x8, #1\n"
            "2: rbit x9, x8\n  clz x9, x9\n  ldr x9, [%3, x9, lsl #3]\n"
            "   and x9, x9, %0\n  mul x9, x9, %4\n  lsr x9, x9, #53\n  ldr x9, [%3, x9, lsl #3]\n"
            "   and x10, %0, x9, lsl #8\n  orr x10, x10, x9\n"
            "   and x11, %0, x10, lsl #8\n  orr x10, x10, x11\n"
            "   add %2, %2, x10\n  tst x9, #31\n  b.ne 3f\n"
            "   ror %2, %2, #7\n"
            "3: sub x9, x8, #1\n  ands x8, x8, x9\n  b.ne 2b\n"
            "   subs %1, %1, #1\n  b.ne 1b\n"
            : "+&r"(seed), "+&r"(rounds), "+&r"(sum)
            : "r"(table), "r"(MAGIC)
            : "x8", "x9", "x10", "x11", "cc", "memory");
#else
    for (; rounds > 0; rounds--) {
        seed = seed * MAGIC + 1;
        uint64_t men = (seed & (seed >> 21 | seed << 43) & (seed >> 43 | seed << 21)) | 1;
        for (; men; men &= men - 1) {
            uint64_t attacks = table[(table[__builtin_ctzll(men)] & seed) * MAGIC >> 53];
            uint64_t reach = attacks | (attacks << 8 & seed);
            sum += reach | (reach << 8 & seed);
            if (attacks % 32 == 0)
                sum = sum >> 7 | sum << 57;
        }
    }
#endif
    return seed ^ sum;
}
