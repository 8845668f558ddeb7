// Copies a buffer, word by word.

INPUT(int, source);
OUTPUT(int, target);

void run(int word) {
    store(target, word, load(source, word));
}
