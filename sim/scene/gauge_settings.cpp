#include "sim/scene/readers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace spindrift {
namespace {

void checkGaugePlace(const Table& table, const Gauge& gauge, const Scene& scene) {
    const Bounds& domain = scene.domain.bounds;
    const double tolerance = 1e-3 * scene.domain.spacing;
    const bool isLine = gauge.kind == GaugeKind::Height;
    if (!domain.grown(tolerance).contains({gauge.at.x, gauge.at.y, isLine ? domain.low.z : gauge.at.z})) {
        table.reject("at", fmt::format("is outside the domain, which is {}", describe(domain)));
    }
    for (const Solid& solid : scene.solids) {
        if (solid.moves()) {
            continue;
        }
        const Bounds bounds = boundsOf(solid.shape);
        const glm::dvec3 point(gauge.at.x, gauge.at.y, isLine ? bounds.center().z : gauge.at.z);
        const double gap = signedDistance(solid.shape, point);
        // Half a spacing lets a gauge on a curved wall be given in round numbers.
        if (!isLine && gap < -0.5 * scene.domain.spacing) {
            table.reject("at", fmt::format(R"(is {:g} m inside "{}"; put it on the surface)", -gap, solid.name));
        }
        const glm::bvec3 thin = lessThan(bounds.size(), glm::dvec3(tolerance));
        const bool isSheet = solid.shape.mesh && solid.shape.mesh->volume() == 0 && !isLine;
        if (gap < tolerance && (isSheet || thin.x || thin.y || (thin.z && !isLine))) {
            table.reject("at", fmt::format(R"(is in the plate "{}", which has two sides; move it {:g} m toward one)",
                                           solid.name, 10 * tolerance));
        }
    }
}

int findSolid(const Table& table, Scene& scene) {
    const auto solid = std::ranges::find(scene.solids, table.text("solid"), &Solid::name);
    if (solid == scene.solids.end()) {
        Words names;
        for (const Solid& other : scene.solids) {
            names.emplace_back(other.name);
        }
        table.reject("solid",
                     "is the name of no [[solid]]" + (names.empty() ? "" : suggestion(table.text("solid"), names)));
    }
    if (solid->mass.radius == 0) {
        solid->mass = massPropertiesOf(solid->shape, scene.domain.flat);
    }
    return static_cast<int>(solid - scene.solids.begin());
}

Gauge readGauge(const Table& table, Scene& scene) {
    const std::map<std::string_view, GaugeKind> kinds{
        {"height", GaugeKind::Height},     {"pressure", GaugeKind::Pressure}, {"velocity", GaugeKind::Velocity},
        {"volume", GaugeKind::Volume},     {"force", GaugeKind::Force},       {"moment", GaugeKind::Moment},
        {"position", GaugeKind::Position}, {"smoke", GaugeKind::Smoke},       {"temperature", GaugeKind::Temperature}};
    Gauge gauge{table.text("name"), kinds.at(table.choice("kind"))};
    if (scene.fillsDomain() && gauge.kind == GaugeKind::Height) {
        table.reject("kind", "needs a surface, and this solver's fluid fills the domain");
    }
    if (scene.solver != "grid" && (gauge.kind == GaugeKind::Smoke || gauge.kind == GaugeKind::Temperature)) {
        table.reject("kind", forGridOnly);
    }
    if (scene.solver == "lbm" && gauge.kind == GaugeKind::Volume) {
        table.reject("kind", "measures liquid or smoke, and the lbm solver has neither");
    }
    gauge.averaged = table.flag("averaged");
    if (gauge.averaged && !scene.lbm.averageFrom) {
        table.reject("averaged", needsAverages);
    }
    if (gauge.averaged && gauge.kind != GaugeKind::Pressure && gauge.kind != GaugeKind::Velocity) {
        table.reject("averaged", "is for a pressure or a velocity");
    }
    const bool isOfSolid =
        gauge.kind == GaugeKind::Force || gauge.kind == GaugeKind::Moment || gauge.kind == GaugeKind::Position;
    if (gauge.kind != GaugeKind::Volume) {
        table.rejectAny(keyTable("shape").names(),
                        R"(needs kind = "volume"; other gauges stand "at" a point, or read a "solid")");
    }
    if (!isOfSolid) {
        table.rejectAny({"solid"}, R"(needs kind = "force", "moment" or "position")");
    }
    if (gauge.kind == GaugeKind::Volume) {
        table.rejectAny({"at"}, "is a point, and a volume needs a shape");
        gauge.region = readRegion(table, scene);
    } else if (isOfSolid) {
        table.rejectAny({"at"}, R"(is a point, and this kind reads a "solid")");
        gauge.solid = findSolid(table, scene);
    } else {
        gauge.at = flattened(table.vector("at"), scene.domain);
        checkGaugePlace(table, gauge, scene);
    }
    return gauge;
}

} // namespace

void readGauges(const Table& root, Scene& scene) {
    std::set<std::string> names{"time"};
    for (const Table& table : root.children("gauge")) {
        scene.gauges.push_back(readGauge(table, scene));
        for (const std::string& column : gaugeColumns({scene.gauges.back()})) {
            claimName(table, column, names);
        }
    }
}

std::vector<std::string> gaugeColumns(const std::vector<Gauge>& gauges) {
    std::vector<std::string> columns;
    for (const Gauge& gauge : gauges) {
        for (const std::string_view ending : gauge.isVector() ? Words{".x", ".y", ".z"} : Words{""}) {
            columns.push_back(gauge.name + std::string(ending));
        }
    }
    return columns;
}

} // namespace spindrift
