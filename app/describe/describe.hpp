// What `describe` prints, for editors, shells and readers.
#pragma once

#include <string>
#include <vector>

namespace spindrift {

struct OptionHelp {
    std::vector<std::string> spellings; ///< with their dashes; none for an argument that goes by its place
    std::string value;                  ///< what stands for it; empty for a flag
    std::string summary;
};

struct CommandHelp {
    std::string name;
    std::string summary;
    std::vector<OptionHelp> options;
};

std::string manPage(const std::vector<CommandHelp>& commands);
std::string bashCompletion(const std::vector<CommandHelp>& commands);

/// Draft 7, which editors' TOML plug-ins read.
std::string sceneSchema();
/// In Markdown.
std::string sceneReference();

} // namespace spindrift
