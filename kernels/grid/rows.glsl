// For a kernel that writes the pressure's matrix. An element is a quad.

PARAM(vec3, innerWeight);
OUTPUT(vec4, weightsX);
OUTPUT(vec4, weightsY);
OUTPUT(vec4, weightsZ);
OUTPUT(vec4, anchors);

// The cells that a moving solid cuts give a little, or a pocket that it closes would have no solution.
CONSTANT real give = real(1e-4);
