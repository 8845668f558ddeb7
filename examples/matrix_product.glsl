// One element of the product of two square matrices, which are stored row by row.

PARAM(int, side);
INPUT(real, left);
INPUT(real, right);
OUTPUT(real, product);

FUNC void run(int element) {
    int row = element / side;
    int column = element % side;
    real sum = real(0);
    for (int k = 0; k < side; ++k) {
        sum += load(left, row * side + k) * load(right, k * side + column);
    }
    store(product, element, sum);
}
