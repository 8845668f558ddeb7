// Writes the moments as they are.

OUTPUT(vec4, nextFlows);
OUTPUT(vec4, nextStresses);
OUTPUT(real, nextLastStresses);

FUNC void keep(int index, Moments moments) {
    store(nextFlows, index, vec4(moments.velocity, moments.density));
    store(nextStresses, index, vec4(moments.shear, moments.stretch.x));
    store(nextLastStresses, index, moments.stretch.y);
}
