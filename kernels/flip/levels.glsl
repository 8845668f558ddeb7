// A tent of weights that reaches a cell each way holds a known share of liquid under a plane surface. Depths are in
// cells. Needs nodes.glsl.

PURE real shareAtDepth(real depth) {
    real within = clamp(depth, real(-1), real(1));
    return real(0.5) + within - real(0.5) * within * abs(within);
}

PURE real depthOf(real share) {
    real excess = real(2) * saturate(share) - real(1);
    return sign(excess) * (real(1) - sqrt(real(1) - abs(excess)));
}
