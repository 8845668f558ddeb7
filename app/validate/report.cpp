// report.html, with its plots as inline SVG.
#include "app/validate/case.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace spindrift {
namespace {

constexpr glm::dvec2 plotSize(460, 280);
constexpr glm::dvec2 lowCorner(78, 236); ///< of the axes; y counts down
constexpr glm::dvec2 highCorner(445, 12);
constexpr std::size_t mostMarkers = 60; ///< A longer reference is drawn as a line.

constexpr const char* pageStart = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Spindrift validation</title>
<style>
body { font: 15px/1.45 sans-serif; max-width: 62em; margin: 2em auto; padding: 0 1em; color: #1c2430 }
table { border-collapse: collapse; margin: 0.7em 0 } td, th { padding: 0.2em 0.8em; border-bottom: 1px solid #ccd }
td:not(:first-child), th:not(:first-child) { text-align: right } th { text-align: left }
.pass { color: #11732f } .FAIL { color: #b3141c; font-weight: bold }
</style>
<h1>Spindrift validation</h1>
)";

std::string escaped(std::string_view text) {
    std::string result;
    for (const char letter : text) {
        const bool isMarkup = std::string_view("&<>\"'").contains(letter);
        result += isMarkup ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
    }
    return result;
}

/// From one round number to another, in a handful of round steps.
struct Axis {
    Axis(const Plot& plot, int component) {
        double least = HUGE_VAL;
        double most = -HUGE_VAL;
        for (const Curve* curve : {&plot.ours, &plot.reference}) {
            for (const glm::dvec2& point : *curve) {
                least = std::min(least, point[component]);
                most = std::max(most, point[component]);
            }
        }
        const double span = most > least ? std::max(most - least, 1e-4 * std::abs(most)) : std::abs(most) + 1;
        const double decade = std::pow(10.0, std::floor(std::log10(span / 3)));
        const double finer = span > 7 * decade ? 2 : 1;
        step = decade * (span > 14 * decade ? 5 : finer);
        first = std::floor(least / step + 1e-6);
        steps = std::max(static_cast<int>(std::ceil(most / step - first - 1e-2)), 1);
    }

    [[nodiscard]] double tick(int index) const { return (first + index) * step; }
    [[nodiscard]] double shareOf(double value) const { return (value / step - first) / steps; }

    double step;
    double first; ///< in steps
    int steps;
};

std::string gridOf(const Axis& x, const Axis& y) {
    std::string svg;
    for (int tick = 0; tick <= x.steps; ++tick) {
        svg += fmt::format(R"(<path d="M{0:.1f} {1}V{2}" stroke="#dde"/><text x="{0:.1f}" y="{3}">{4:.6g}</text>)",
                           glm::mix(lowCorner.x, highCorner.x, x.shareOf(x.tick(tick))), lowCorner.y, highCorner.y,
                           lowCorner.y + 16, x.tick(tick));
    }
    for (int tick = 0; tick <= y.steps; ++tick) {
        svg += fmt::format(R"(<path d="M{1} {0:.1f}H{2}" stroke="#dde"/>)"
                           R"(<text x="{3}" y="{0:.1f}" dy="4" text-anchor="end">{4:.6g}</text>)",
                           glm::mix(lowCorner.y, highCorner.y, y.shareOf(y.tick(tick))), lowCorner.x, highCorner.x,
                           lowCorner.x - 5, y.tick(tick));
    }
    return svg;
}

std::string pictureOf(const Plot& plot) {
    const Axis x(plot, 0);
    const Axis y(plot, 1);
    // A marker is a line of no length, with round ends.
    const auto stroke = [&](const Curve& curve, bool asMarkers, const char* color, double width) {
        std::string path;
        for (const glm::dvec2& point : curve) {
            const glm::dvec2 at = mix(lowCorner, highCorner, glm::dvec2(x.shareOf(point.x), y.shareOf(point.y)));
            path += fmt::format("{}{:.1f} {:.1f}{}", asMarkers || path.empty() ? 'M' : 'L', at.x, at.y,
                                asMarkers ? "h0" : "");
        }
        return fmt::format(
            R"(<path d="{}" fill="none" stroke="{}" stroke-width="{}" stroke-linecap="round" stroke-linejoin="round"/>)",
            path, color, width);
    };
    const bool asMarkers = plot.reference.size() <= mostMarkers;
    const glm::dvec2 middle = 0.5 * (lowCorner + highCorner);
    return fmt::format(
        R"svg(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" font-size="12" text-anchor="middle">)svg"
        R"svg({}{}{}<text x="{}" y="{}">{}</text><text transform="translate(12 {}) rotate(-90)">{}</text></svg>)svg"
        "\n",
        plotSize.x, plotSize.y, gridOf(x, y), stroke(plot.reference, asMarkers, "#e8872b", asMarkers ? 7 : 2.5),
        stroke(plot.ours, false, "#1457b8", 1.2), middle.x, plotSize.y - 8, escaped(plot.xLabel), middle.y,
        escaped(plot.yLabel));
}

std::string sectionOf(const CaseResult& result) {
    std::string html = fmt::format("<h2>{}</h2>\n<p>{}.<br>Reference: {}.<br>{}.\n<table><tr><th>Quantity<th>Measured"
                                   "<th>Reference<th>Tolerance<th>Result\n",
                                   escaped(result.of.name), escaped(result.summary), escaped(result.of.source),
                                   escaped(result.setting));
    for (const Finding& finding : result.verdict.findings) {
        html += fmt::format("<tr><td>{0}<td>{1:.6g}<td>{2:.6g}<td>{3:.3g}<td class=\"{4}\">{4}\n",
                            escaped(finding.quantity), finding.measured, finding.reference, finding.tolerance,
                            finding.passed() ? "pass" : "FAIL");
    }
    html += "</table>\n";
    for (const Plot& plot : result.verdict.plots) {
        html += pictureOf(plot);
    }
    return html +
           fmt::format("<details><summary>The scene</summary><pre>{}</pre></details>\n", escaped(result.sceneText));
}

} // namespace

std::string reportPage(const std::vector<CaseResult>& results, const DeviceInfo& device) {
    std::string html = fmt::format("{}<p>Version {}; {} on {}. Spindrift is blue, and the reference orange.\n",
                                   pageStart, SPINDRIFT_VERSION, escaped(device.backend), escaped(device.name));
    for (const CaseResult& result : results) {
        html += sectionOf(result);
    }
    return html + "</html>\n";
}

} // namespace spindrift
