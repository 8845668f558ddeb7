#include <spindrift/spindrift.hpp>

#include <iostream>

int main() try {
    spindrift::Run run({.scene = "dam_break", .changes = {"domain.spacing=0.06"}});
    for (const double time : {0.0, 0.5, 1.0}) {
        run.advanceTo(time);
        std::cout << time << " s: " << run.gaugesAt(time).at("H4") << " m deep\n";
    }
    std::cout << run.particles().size() << " particles on " << run.backend() << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
