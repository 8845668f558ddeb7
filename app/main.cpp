// The command line.
#include "app/describe/describe.hpp"
#include "app/options.hpp"
#include "app/progress.hpp"
#include "app/signals.hpp"
#include "spindrift/errors.hpp"

#include <CLI/CLI.hpp>

#include <charconv>
#include <csignal>

namespace spindrift {
namespace {

constexpr int exitFailed = 1;
constexpr int exitBadInput = 2;

glm::ivec2 parseSize(const std::string& text) {
    glm::ivec2 size(0);
    const char* end = text.data() + text.size();
    const char* cross = std::from_chars(text.data(), end, size.x).ptr;
    if (cross == end || std::tolower(*cross) != 'x' || std::from_chars(cross + 1, end, size.y).ptr != end ||
        size != clamp(size, 1, largestImageSide)) {
        throw InputError("--size must be WIDTHxHEIGHT, each from 1 to 16384, such as 1920x1080; not " + text);
    }
    return size;
}

OptionHelp helpOf(const CLI::Option& option) {
    const std::string type = option.get_expected_max() > 0 ? option.get_type_name() : "";
    OptionHelp help{
        {}, option.get_positional() ? option.get_name() : type.substr(0, type.find(':')), option.get_description()};
    for (const std::string& name : option.get_snames()) {
        help.spellings.push_back("-" + name);
    }
    for (const std::string& name : option.get_lnames()) {
        help.spellings.push_back("--" + name);
    }
    return help;
}

class CommandLine {
public:
    explicit CommandLine(const Ranks& ranks) {
        options_.ranks = ranks;
        options_.device.sharers = ranks.localCount();
        options_.device.seat = ranks.localIndex();
        options_.device.needsFerry = !ranks.isAlone();
        app_.set_version_flag("--version", "spindrift " SPINDRIFT_VERSION);
        app_.require_subcommand(0, 1);

        CLI::App& view = addSimulating("view", "Show a scene in a window", viewCommand);
        view.add_option("SCENE", options_.scene, "A TOML file or a preset")->capture_default_str();
        addDrawing(view);

        CLI::App& run =
            addSimulating("run", "Simulate a scene and write its gauges, statistics and exports", runCommand);
        addSceneAndOutput(run, "The folder for the results");
        run.add_flag("--resume", options_.resume, "Go on from the folder's checkpoint")->excludes("--overwrite");

        CLI::App& record =
            addSimulating("record", "Draw a scene to a video or PNG frames; needs no display", recordCommand);
        addSceneAndOutput(record, "FILE.mp4, or a folder for PNG frames");
        addDrawing(record);

        CLI::App& check = addComputing("check", "Read a scene and print its size, memory and time step", checkCommand);
        addOverrides(check);
        addScene(check);

        CLI::App& validate = addComputing("validate", "Hold the physics to theory and experiment", validateCommand);
        validate.add_option("CASE", options_.cases, "By default, all");
        addOutput(validate, "The folder for results.json and report.html");
        validate
            .add_option_function<std::string>(
                "--reference", [this](const std::string& folder) { options_.reference = folder; },
                "A folder of published tables")
            ->type_name("DIR");
        validate
            .add_flag_callback(
                "--full", [this] { options_.coarse = false; }, "At each case's own spacing; the default on a fast card")
            ->excludes(
                validate.add_flag_callback("--coarse", [this] { options_.coarse = true; }, "Small enough for a CPU"));

        CLI::App& bench = addSimulating("bench", "Measure speed and memory", benchCommand);
        bench.add_option("CASE", options_.cases, "By default, all that suit the back end");
        bench.add_flag("--json", options_.json, "Print the results as JSON");

        add("scenes", "List the presets", scenesCommand);
        add("devices", "List the back ends and their devices", devicesCommand);

        CLI::App& copy = add("new", "Copy a preset to a file, to edit", newCommand);
        copy.add_option("PRESET", options_.scene, "One that `spindrift scenes` lists")->required();
        copy.add_option("FILE", options_.output, "The TOML file to write")->required();
        copy.add_flag("--overwrite", options_.overwrite, "Replace the file");

        app_.add_subcommand("describe", "Print a JSON Schema or a reference for scenes, a man page, or bash completion")
            ->add_option_function<std::string>(
                "WHAT", [this](const std::string& what) { std::fputs(describe(what).c_str(), stdout); },
                "schema, keys, man or bash")
            ->check(CLI::IsMember({"schema", "keys", "man", "bash"}))
            ->required();
    }

    int execute(int count, char** arguments) {
        try {
            app_.parse(count, arguments);
        } catch (const CLI::ParseError& error) {
            const int status = options_.ranks.isFirst() ? app_.exit(error) : error.get_exit_code();
            return status == 0 ? 0 : exitBadInput;
        }
        if (app_.get_subcommands().empty()) {
            say(!options_.ranks.isFirst(), app_.help());
            return exitBadInput;
        }
        return stopSignal() == 0 ? 0 : 128 + stopSignal();
    }

private:
    using Command = void (*)(const Options&);

    [[nodiscard]] std::string describe(const std::string& what) const {
        if (what == "schema" || what == "keys") {
            return what == "schema" ? sceneSchema() : sceneReference();
        }
        std::vector<CommandHelp> commands;
        for (const CLI::App* command : app_.get_subcommands({})) {
            commands.push_back({command->get_name(), command->get_description(), {}});
            for (const CLI::Option* option : command->get_options()) {
                commands.back().options.push_back(helpOf(*option));
            }
        }
        return what == "man" ? manPage(commands) : bashCompletion(commands);
    }

    CLI::App& add(const std::string& name, const std::string& summary, Command command) {
        return *app_.add_subcommand(name, summary)->callback([this, name, command] {
            if (!options_.ranks.isAlone() && command != runCommand && command != benchCommand) {
                throw InputError(name + " takes one rank; only run and bench take several, so leave out mpirun");
            }
            options_.quiet = options_.quiet || !options_.ranks.isFirst();
            command(options_);
        });
    }

    CLI::App& addComputing(const std::string& name, const std::string& summary, Command command) {
        CLI::App& sub = add(name, summary, command);
        DeviceOptions& device = options_.device;
        sub.add_option("--backend", device.backend, "auto, or one that `spindrift devices` lists")
            ->capture_default_str();
        sub.add_option("--device", device.device, "The back end's device; by default its fastest")
            ->check(CLI::Range(0, 1023));
        sub.add_option("--threads", device.threads, "CPU threads; by default one a core")->check(CLI::Range(1, 1024));
        sub.add_option_function<std::string>(
               "--precision",
               [&](const std::string& word) {
                   device.precision = word == "double" ? Precision::Double : Precision::Single;
               },
               "double needs the CPU")
            ->check(CLI::IsMember({"single", "double"}));
        sub.add_flag("--checked", device.checked, "Check every memory access of the kernels, on the CPU; slow");
        sub.add_flag("-q,--quiet", options_.quiet, "Print only results, warnings and errors");
        return sub;
    }

    void addOverrides(CLI::App& sub) {
        sub.add_option("--set", options_.overrides, "Change a key of the scene; repeatable")
            ->type_name("table.key=VALUE")
            ->allow_extra_args(false);
    }

    CLI::App& addSimulating(const std::string& name, const std::string& summary, Command command) {
        CLI::App& sub = addComputing(name, summary, command);
        addOverrides(sub);
        sub.add_option("--steps", options_.steps, "Stop after this many steps")->check(CLI::Range(0LL, 2000000000LL));
        return sub;
    }

    void addScene(CLI::App& sub) { sub.add_option("SCENE", options_.scene, "A TOML file or a preset")->required(); }

    void addSceneAndOutput(CLI::App& sub, const std::string& help) {
        addScene(sub);
        addOutput(sub, help);
    }

    void addOutput(CLI::App& sub, const std::string& help) {
        sub.add_option("-o,--output", options_.output, help)->required()->check([](const std::string& path) {
            return path.empty() ? "the name is empty" : "";
        });
        sub.add_flag("--overwrite", options_.overwrite, "Replace an earlier run's output");
    }

    void addDrawing(CLI::App& sub) {
        sub.add_option_function<std::string>(
               "--size", [this](const std::string& text) { options_.size = parseSize(text); },
               "In pixels; by default 1280x720, or an image's own size")
            ->type_name("WxH");
        sub.add_option_function<std::string>(
               "--from", [this](const std::string& path) { options_.from = path; },
               "Start at a checkpoint, or at that of a run's folder")
            ->type_name("PATH");
        sub.add_flag("--no-interop", options_.noInterop, "Copy from CUDA to GL through the host");
    }

    CLI::App app_{"Spindrift, a particle and fluid simulator", "spindrift"};
    Options options_;
};

} // namespace
} // namespace spindrift

int main(int count, char** arguments) {
    using namespace spindrift;
    std::signal(SIGPIPE, SIG_IGN); // A dead encoder is an error to report, not a reason to die.
    std::signal(SIGXFSZ, SIG_IGN); // So is a file that may not grow.
    Ranks ranks;
    const auto report = [&](const std::string& message, int status) {
        ranks.fail("spindrift: " + message, status);
        return status;
    };
    try {
        ranks = Ranks::ofLaunch();
        return CommandLine(ranks).execute(count, arguments);
    } catch (const InputError& error) {
        return report(error.what(), exitBadInput);
    } catch (const std::bad_alloc&) {
        return report("out of memory; use a coarser spacing", exitFailed);
    } catch (const std::exception& error) {
        return report(error.what(), exitFailed);
    }
}
