#pragma once

#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <sys/types.h>

namespace spindrift {

/// Pointers into the arguments, ending in null, as posix_spawn takes them.
std::vector<char*> asArgv(std::vector<std::string>& arguments);

/// A program that reads what we write. The process must ignore SIGPIPE, or the child's death is ours too.
class ChildProcess {
public:
    /// Looks for the program on the PATH; no shell is involved. Throws std::system_error.
    explicit ChildProcess(std::vector<std::string> arguments);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// False if the child has stopped reading.
    bool write(std::span<const std::byte> bytes);
    /// Ends the child's input and waits for it. Gives its exit status, or 128 + the signal that ended it.
    int wait();

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> input_{nullptr, std::fclose};
    pid_t process_ = 0;
    int status_ = 0;
};

} // namespace spindrift
