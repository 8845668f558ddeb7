// The sum or the maximum of each block of 16 values.

PARAM(int, count);
PARAM(int, isSum);
PARAM(VALUE, identity);
INPUT(VALUE, values);
OUTPUT(VALUE, totals);

void run(int block) {
    VALUE total = identity;
    for (int index = 16 * block; index < min(16 * block + 16, count); ++index) {
        total = isSum != 0 ? total + load(values, index) : max(total, load(values, index));
    }
    store(totals, block, total);
}
