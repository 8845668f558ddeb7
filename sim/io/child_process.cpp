#include "sim/io/child_process.hpp"

#include <array>
#include <system_error>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ; // NOLINT(readability-redundant-declaration): only glibc declares it.

namespace spindrift {

std::vector<char*> asArgv(std::vector<std::string>& arguments) {
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) {
        pointers.push_back(argument.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

ChildProcess::ChildProcess(std::vector<std::string> arguments) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    }
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    input_.reset(fdopen(ends[1], "wb"));

    const std::vector<char*> pointers = asArgv(arguments);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    // In a group of its own it does not get the terminal's Ctrl-C, and can finish what it has been given.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error = posix_spawnp(&process_, pointers[0], &actions, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), "cannot start " + arguments[0]);
    }
}

ChildProcess::~ChildProcess() {
    wait();
}

bool ChildProcess::write(std::span<const std::byte> bytes) {
    return input_ && std::fwrite(bytes.data(), 1, bytes.size(), input_.get()) == bytes.size();
}

int ChildProcess::wait() {
    if (input_) {
        input_.reset();
        while (waitpid(process_, &status_, 0) < 0 && errno == EINTR) {
        }
    }
    return WIFEXITED(status_) ? WEXITSTATUS(status_) : 128 + WTERMSIG(status_);
}

} // namespace spindrift
