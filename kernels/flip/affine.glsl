// A particle's velocity gradient (Jiang et al. 2015). Its trace is dropped, so two vec4 hold it: the first two rows,
// and in their last components the start of the third. Needs nodes.glsl.

struct Gradient {
    vec3 x;
    vec3 y;
    vec3 z;
};

PURE Gradient unpacked(vec4 first, vec4 second) {
    Gradient gradient;
    gradient.x = vec3(first);
    gradient.y = vec3(second);
    gradient.z = vec3(first.w, second.w, -first.x - second.y);
    return gradient;
}

FUNC Gradient withoutTrace(Gradient gradient) {
    real mean = (gradient.x.x + gradient.y.y + gradient.z.z) / real(cells.y > 1 ? 3 : 2);
    gradient.x.x -= mean;
    gradient.y.y -= cells.y > 1 ? mean : real(0);
    return gradient;
}
