// Newton's pull with Plummer's softening: the acceleration is this, times G, the other's mass and `apart`.
PURE real softInverseCube(vec3 apart, real squaredSoftening) {
    real inverse = reciprocalRoot(squaredSoftening + apart.x * apart.x + apart.y * apart.y + apart.z * apart.z);
    return inverse * inverse * inverse;
}
