/* This does not compile. */

int main(void) { return best_column; }
