// Groups that fill slots end to end, as a scan of their counts gives them.

LOOKUP(int, firstSlots);

FUNC int groupHolding(int slot, int groupCount) {
    int group = 0;
    for (int end = groupCount; end - group > 1;) {
        int middle = group + (end - group) / 2;
        bool isBefore = load(firstSlots, middle) > slot;
        group = isBefore ? group : middle;
        end = isBefore ? middle : end;
    }
    return group;
}
