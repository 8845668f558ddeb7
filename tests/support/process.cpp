#include "tests/support/process.hpp"

#include "sim/io/child_process.hpp"

#include <csignal>
#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace spindrift::test {

Process::Process(std::vector<std::string> arguments, const std::filesystem::path& folder,
                 const std::vector<std::string>& environment) {
    arguments.insert(arguments.begin(), environment.begin(), environment.end());
    arguments.insert(arguments.begin(), {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-C", folder.string()});
    const std::vector<char*> pointers = asArgv(arguments);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (streams_.path() / "out").c_str(), O_WRONLY | O_CREAT,
                                     0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (streams_.path() / "err").c_str(), O_WRONLY | O_CREAT,
                                     0600);
    const int error = posix_spawnp(&id_, "env", &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::system_error(error, std::generic_category());
    }
}

Process::~Process() {
    if (id_ != 0) {
        signal(SIGKILL);
        waitpid(id_, nullptr, 0);
    }
}

void Process::signal(int number) const {
    kill(id_, number);
}

Outcome Process::wait() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), readText(streams_.path() / "out"), errors()};
}

std::string programPath() {
    return std::filesystem::read_symlink("/proc/self/exe").replace_filename("spindrift");
}

bool isInstalled(const std::string& program) {
    return Process({"which", program}, "/").wait().status == 0;
}

} // namespace spindrift::test
