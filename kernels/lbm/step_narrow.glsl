#include "lbm/step.glsl"
#include "lbm/write_narrow.glsl"

FUNC void run(int element) {
    keep(element, stepped(element), storedAt(element).lastWord);
}
