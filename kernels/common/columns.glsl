// Particles are sorted by column, a square prism along x, and within it by thin slices. The particles near a place are
// then one contiguous run in each nearby column. What lies outside the grid counts as lying on its border.

PARAM(vec3, gridOrigin);
PARAM(vec3, cellsPerMetre);
PARAM(ivec3, gridSize); // slices, and columns along y and z

FUNC vec3 gridPoint(vec3 point) {
    return clamp((point - gridOrigin) * cellsPerMetre, vec3(real(0)), vec3(gridSize));
}

// The second clamp also tames a point that is not a number.
FUNC ivec3 cellOf(vec3 point) {
    return clamp(ivec3(gridPoint(point)), ivec3(0), gridSize - 1);
}

FUNC int keyOf(ivec3 cell) {
    return cell.x + gridSize.x * (cell.y + gridSize.y * cell.z);
}

// The key of a slot that holds no particle. It sorts last.
FUNC int vacantKey() {
    return gridSize.x * gridSize.y * gridSize.z;
}
