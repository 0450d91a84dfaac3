/* Spaced, so that these are not taken for the includes of a file that supplies its own. */
# include <stdlib.h>
# include <sys/stat.h>
/* `const` lets the compiler ask once for a whole function. */
__attribute__((const, noinline, unused)) static long judge_length(void) {
    static long length = -1;
    struct stat file;
    if (length < 0) length = stat(getenv("JUDGE_MUTANT"), &file) ? 0 : file.st_size;
    return length;
}
# define judge_mutant() (judge_length() & 0xFFFFF)
__attribute__((noinline, unused)) static int judge_step(void) {
    static unsigned long long steps;
    if (++steps >> (judge_length() >> 20)) __builtin_trap();
    return 0;
}
