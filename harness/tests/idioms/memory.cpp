// Prints what it finds in each kind of memory and where it gets more, then leaves its mark in all of them.
// An input of 0 crashes it after that, and 1 overflows its stack.
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

int initialised = 5, table[8 << 20];
thread_local int own = 7;
std::vector<int> constructed(3);

[[gnu::noinline]] int on_stack(int depth, int mark) {
    volatile int frame[1000];
    int found = depth == 100 ? frame[500] : on_stack(depth + 1, mark);
    frame[500] = mark;
    return found;
}

int main() {
    int mark;
    if (std::scanf("%d", &mark) != 1) return 1;
    int *small = static_cast<int *>(std::malloc(100000)), *large = static_cast<int *>(std::malloc(64 << 20));
    volatile int *cells[] = {&initialised, table, table + (7 << 20), &own, &constructed[2], small + 9999, large + 9999};
    for (volatile int *cell : cells) std::printf("%d ", *cell), *cell = 100 + mark;
    std::printf("%d %d %p\n", on_stack(0, 100 + mark), std::rand(), static_cast<void *>(large));
    std::thread([] { table[5 << 20]++; }).join();
    std::printf("%d\n", table[5 << 20]);
    if (mark == 0) std::abort();
    if (mark == 1) return on_stack(101, mark);
}
