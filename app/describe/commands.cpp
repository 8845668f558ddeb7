#include "app/describe/describe.hpp"
#include "sim/device/backends.hpp"
#include "sim/scene/scene.hpp"

#include <fmt/format.h>

#include <ranges>

namespace spindrift {
namespace {

std::string asRoff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char letter : text) {
        escaped += letter == '-' ? "\\-" : std::string{letter};
    }
    return escaped;
}

} // namespace

std::string manPage(const std::vector<CommandHelp>& commands) {
    std::string page = ".TH SPINDRIFT 1 \"\" \"Spindrift " SPINDRIFT_VERSION R"("
.SH NAME
spindrift \- a particle and fluid simulator
.SH SYNOPSIS
.B spindrift
.I COMMAND
[\fIOPTION\fR]...
.SH COMMANDS
)";
    for (const CommandHelp& command : commands) {
        page += fmt::format(".SS {}\n{}\n", command.name, asRoff(command.summary));
        for (const OptionHelp& option : command.options) {
            page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n",
                                asRoff(fmt::format("{}", fmt::join(option.spellings, ", "))), asRoff(option.value),
                                asRoff(option.summary));
        }
    }
    return page + R"(.SH EXIT STATUS
0 when done, 1 if the run failed, 2 for bad input, and 128 plus a signal that stopped it.
.SH SEE ALSO
The manual, in share/doc/spindrift beside this page's share/man.
)";
}

std::string bashCompletion(const std::vector<CommandHelp>& commands) {
    std::string cases;
    for (const CommandHelp& command : commands) {
        std::vector<std::string> words;
        for (const OptionHelp& option : command.options) {
            words.append_range(option.spellings);
            if (option.value == "SCENE" || option.value == "PRESET") {
                words.append_range(presets() | std::views::transform(&Preset::name));
            }
        }
        cases += fmt::format("    *:{}:*) words='{}' ;;\n", command.name, fmt::join(words, " "));
    }
    return fmt::format(R"x(_spindrift() {{
    local words=
    case "$COMP_CWORD:${{COMP_WORDS[1]}}:$3" in
    1:*) words='{}' ;;
    *:--backend) words='auto {}' ;;
    *:--precision) words='single double' ;;
    *:-o | *:--output | *:--from | *:--reference) ;;
{}    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2"; [[ $words == *dam_break* ]] && compgen -f -X '!*.toml' -- "$2")
}}
complete -o default -o filenames -F _spindrift spindrift
)x",
                       fmt::join(commands | std::views::transform(&CommandHelp::name), " "),
                       fmt::join(backends() | std::views::transform(&Backend::name), " "), cases);
}

} // namespace spindrift
