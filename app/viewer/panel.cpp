#include "app/viewer/panel.hpp"

#include "sim/scene/scene.hpp"

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <fmt/format.h>
#include <imgui.h>

#include <ranges>

namespace spindrift {
namespace {

constexpr ImGuiSliderFlags byFactors = ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoInput;

constexpr const char* keyList = "Space  pause      N    step\n"
                                "R      reset      H    hide\n"
                                "S      picture    V    video\n"
                                "Drag   orbit      Esc  quit\n"
                                "Right-drag  pan\nWheel       zoom\n"
                                "Shift-drag  stir\n"
                                "Drop a scene or a mesh here";

template <class Names>
std::optional<std::string> chooseAmong(const char* label, const std::string& current, const Names& names) {
    std::optional<std::string> chosen;
    if (ImGui::BeginCombo(label, current.c_str(), ImGuiComboFlags_HeightLarge)) {
        for (const std::string& name : names) {
            chosen = ImGui::Selectable(name.c_str(), name == current) ? name : chosen;
        }
        ImGui::EndCombo();
    }
    return chosen;
}

void drawChoices(const Choice& shown, const Status& status, Controls& controls) {
    const std::string name = std::filesystem::path(shown.scene).filename().string();
    if (const auto preset = chooseAmong("scene", name, presets() | std::views::transform(&Preset::name))) {
        controls.wanted = Choice{*preset, {}};
    }
    if (const auto style = status.styles.empty() ? std::nullopt : chooseAmong("look", status.style, status.styles)) {
        controls.wanted.emplace(shown).style = *style;
    }
}

void drawButtons(const Status& status, Controls& controls) {
    controls.isPaused = controls.isPaused != ImGui::Button(controls.isPaused ? "Play ###pause" : "Pause###pause");
    ImGui::SameLine();
    controls.wantsStep |= ImGui::Button("Step");
    ImGui::SameLine();
    controls.wantsReset |= ImGui::Button("Reset");
    controls.wantsScreenshot |= ImGui::Button("Picture");
    ImGui::SameLine();
    controls.isRecording =
        controls.isRecording != ImGui::Button(controls.isRecording ? "End video###video" : "Video###video");
    ImGui::ProgressBar(static_cast<float>(status.end > 0 ? status.time / status.end : 1), {ImGui::CalcItemWidth(), 0},
                       fmt::format("{:.3f} s", status.time).c_str());
    ImGui::SliderFloat("speed", &controls.speed, 0.02F, 4, "x %.2f", byFactors);
}

void drawGauges(const Status& status) {
    if (status.gauges.empty() || !ImGui::CollapsingHeader("Gauges", ImGuiTreeNodeFlags_DefaultOpen)) {
        return;
    }
    for (const GaugeTrace& gauge : status.gauges) {
        const std::vector<float> readings(std::from_range, gauge.readings);
        ImGui::PushID(&gauge);
        ImGui::PlotLines("", readings.data(), static_cast<int>(readings.size()), 0, nullptr, FLT_MAX, FLT_MAX,
                         {0, 2 * ImGui::GetFontSize()});
        ImGui::SameLine();
        ImGui::TextUnformatted(fmt::format("{:.10}\n{:<10.4g}", gauge.name, readings.back()).c_str());
        ImGui::PopID();
    }
}

} // namespace

Panel::Panel(Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), true);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Panel::~Panel() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

bool Panel::hasMouse() {
    return ImGui::GetIO().WantCaptureMouse;
}

double Panel::share() const {
    const double width = usualWidth * static_cast<double>(window_.widgetScale());
    return isShown_ ? std::min(width / std::max(window_.size().x, 1), 0.5) : 0;
}

void Panel::tell(std::string message, bool isError) {
    message_ = std::move(message);
    isError_ = isError;
}

// They act when they are let go.
void Panel::drawKnobs(const Choice& shown, const Status& status, Controls& controls) {
    Knobs knobs = dragged_.value_or(shown.knobs);
    bool isHeld = false;
    const auto slide = [&](const char* label, float& factor, float low, float high, bool applies) {
        if (applies) {
            ImGui::SliderFloat(label, &factor, low, high, "x %.2f", byFactors);
            isHeld = isHeld || ImGui::IsItemActive();
        }
    };
    slide("detail", knobs.detail, 0.5F, 2, status.hasSpacing);
    slide("gravity", knobs.gravity, 0.1F, 3, status.hasGravity);
    slide("viscosity", knobs.viscosity, 0.1F, 1000, status.hasViscosity);
    if (!isHeld && knobs != shown.knobs) {
        controls.wanted.emplace(shown).knobs = knobs;
    }
    dragged_ = isHeld ? std::optional(knobs) : std::nullopt;
}

void Panel::drawMessage() const {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x / 2, display.y - ImGui::GetFontSize()}, ImGuiCond_Always, {0.5F, 1});
    ImGui::Begin("message", nullptr,
                 ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs);
    ImGui::PushTextWrapPos(0.6F * display.x);
    ImGui::TextColored(isError_ ? ImVec4(1, 0.45F, 0.4F, 1) : ImVec4(1, 1, 1, 1), "%s", message_.c_str());
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void Panel::draw(const Choice& shown, const Status& status, Controls& controls) {
    const float scale = window_.widgetScale();
    ImGui::GetIO().FontGlobalScale = scale;
    ImGui::GetStyle() = {};
    ImGui::GetStyle().ScaleAllSizes(scale);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    if (isShown_) {
        const ImVec2 display = ImGui::GetIO().DisplaySize;
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize({static_cast<float>(share()) * display.x, display.y});
        if (ImGui::Begin("controls", nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize)) {
            ImGui::PushItemWidth(10 * ImGui::GetFontSize());
            drawChoices(shown, status, controls);
            drawButtons(status, controls);
            drawKnobs(shown, status, controls);
            ImGui::TextDisabled("%s", status.size.c_str());
            if (ImGui::CollapsingHeader("Keys", ImGuiTreeNodeFlags_DefaultOpen)) {
                ImGui::TextUnformatted(keyList);
            }
            drawGauges(status);
            ImGui::PopItemWidth();
        }
        ImGui::End();
    }
    if (!message_.empty()) {
        drawMessage();
    }
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace spindrift
