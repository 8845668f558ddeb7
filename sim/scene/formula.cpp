#include "sim/scene/formula.hpp"

#include "spindrift/errors.hpp"

#include <muParser.h>

#include <numbers>

namespace spindrift {

struct Formula::Parsed {
    mu::Parser parser;
    glm::dvec3 point{};
    double time = 0;
};

Formula::Formula(const std::string& text) : parsed_(std::make_unique<Parsed>()) {
    mu::Parser& parser = parsed_->parser;
    try {
        parser.DefineVar("x", &parsed_->point.x);
        parser.DefineVar("y", &parsed_->point.y);
        parser.DefineVar("z", &parsed_->point.z);
        parser.DefineVar("t", &parsed_->time);
        parser.DefineConst("pi", std::numbers::pi);
        parser.SetExpr(text);
        parser.Eval();
    } catch (const mu::Parser::exception_type& error) {
        throw InputError(error.GetMsg());
    }
    // muparser would read "0,5" as two formulas and answer 5.
    if (parser.GetNumResults() != 1) {
        throw InputError("it has a comma outside a function's arguments; write decimals with a point");
    }
}

Formula::Formula(Formula&& other) noexcept = default;
Formula& Formula::operator=(Formula&& other) noexcept = default;
Formula::~Formula() = default;

double Formula::operator()(glm::dvec3 point, double time) {
    parsed_->point = point;
    parsed_->time = time;
    return parsed_->parser.Eval();
}

bool Formula::dependsOnPlace() const {
    const mu::varmap_type& used = parsed_->parser.GetUsedVar();
    return used.size() > used.count("t");
}

bool Formula::dependsOnTime() const {
    return parsed_->parser.GetUsedVar().contains("t");
}

} // namespace spindrift
