#include "lbm/start.glsl"
#include "lbm/write_wide.glsl"

FUNC void run(int element) {
    keep(element, started(element));
}
