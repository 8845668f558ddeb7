#include "lbm/step.glsl"
#include "lbm/write_wide.glsl"

FUNC void run(int element) {
    keep(element, stepped(element));
}
