// An element is a brick.
#include "draw/box.glsl"
#include "draw/field.glsl"
#include "draw/bricks.glsl"

OUTPUT(int, kinds);

FUNC void run(int element) {
    ivec3 first = brickSide * placeIn(brickCounts(), element);
    int corners = (brickSide + 1) * (brickSide + 1) * (brickSide + 1);
    int wet = 0;
    for (int corner = 0; corner < corners; ++corner) {
        wet += valueIn(first + placeIn(ivec3(brickSide + 1), corner)) >= level ? 1 : 0;
    }
    int even = wet == 0 ? dryBrick : wetBrick;
    store(kinds, element, wet % corners == 0 ? even : mixedBrick);
}
