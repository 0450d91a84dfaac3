/* The least that any judge must do: start PROGRAM on each INPUT, from two processes, and check
 * nothing but its exit status. Usage: floor PROGRAM INPUT... */
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static int succeeded(pid_t child) {
    int status;
    return waitpid(child, &status, 0) == child && status == 0;
}

int main(int count, char **words) {
    char *command[] = {words[1], NULL}, *no_environment[] = {NULL};
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    pid_t partner = fork();
    for (int next = 2 + (partner == 0); next < count; next += 2) {
        pid_t child;
        close(STDIN_FILENO);
        if (open(words[next], O_RDONLY) != STDIN_FILENO) return 1;
        if (posix_spawn(&child, command[0], NULL, NULL, command, no_environment) || !succeeded(child)) return 1;
    }
    return partner != 0 && !succeeded(partner);
}
