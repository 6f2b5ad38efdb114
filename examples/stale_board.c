/* UVa 11195. The blocked squares of one case are still there in the next.
 *
 *     cc -o stale_board examples/stale_board.c
 *     python compare.py check uva11195 -- ./stale_board
 *
 * Compile with -DRIGHT for the correct twin.
 */
#include <stdio.h>

static int n;
static unsigned blocked[16];

static long count(int row, unsigned columns, unsigned left, unsigned right) {
    if (row == n) return 1;
    long total = 0;
    unsigned open = ((1u << n) - 1) & ~(blocked[row] | columns | left | right);
    for (; open; open &= open - 1) {
        unsigned queen = open & -open;
        total += count(row + 1, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return total;
}

int main(void) {
    char line[32];
    for (int k = 1; scanf("%d", &n) == 1 && n; k++) {
        for (int row = 0; row < n && scanf("%31s", line) == 1; row++) {
#ifdef RIGHT
            blocked[row] = 0;
#endif
            for (int col = 0; col < n; col++)
                if (line[col] == '*') blocked[row] |= 1u << col;
        }
        printf("Case %d: %ld\n", k, count(0, 0, 0, 0));
    }
    return 0;
}
