// The camera's ray through each pixel.

PARAM(int, width);
PARAM(vec3, eye); // in cells
PARAM(vec3, firstRay);
PARAM(vec3, rayPerColumn);
PARAM(vec3, rayPerRow);

FUNC vec3 rayOf(int pixel) {
    int row = pixel / width;
    return normalize(firstRay + real(pixel - row * width) * rayPerColumn + real(row) * rayPerRow);
}
