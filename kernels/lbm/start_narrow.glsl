#include "lbm/start.glsl"
#include "lbm/write_narrow.glsl"

FUNC void run(int element) {
    keep(element, started(element), 0);
}
