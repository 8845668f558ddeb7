// The triangles of each of the 256 cases: where they start in this table, and then three edges each. An edge is three
// times its lower corner, plus its axis.
LOOKUP(int, cases);
