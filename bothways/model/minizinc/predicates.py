"""Predicates for what MiniZinc's library lacks, or what Gecode cannot put under a condition.

None of them declares a variable, so each can be negated or implied. Their lists start at 1.
"""

PREDICATES = {
    "pairwise_different": r"""
predicate pairwise_different(array[int] of var int: x) =
  forall(i, j in index_set(x) where i < j)(x[i] != x[j]);
""",
    "is_a_row": r"""
predicate is_a_row(array[int] of var int: x, array[int, int] of int: rows) =
  exists(r in index_set_1of2(rows))(forall(i in index_set(x))(x[i] = rows[r, i]));
""",
    "undo_each_other": r"""
% Two permutations of 0, 1, 2...
predicate undo_each_other(array[int] of var int: f, array[int] of var int: g) =
  forall(i in index_set(f))(exists(j in index_set(g))(f[i] = j - 1 /\ g[j] = i - 1));
""",
    "is_quotient": r"""
% q = a div b, for solvers that cannot divide numbers of either sign. The divisor is never 0.
predicate is_quotient(var int: q, var int: a, var int: b) =
  abs(q) = abs(a) div max(1, abs(b)) /\ (q = 0 \/ ((q < 0) <-> ((a < 0) xor (b < 0))));
""",
    "is_remainder": r"""
% r = a mod b, for solvers that cannot divide numbers of either sign. The modulus is positive.
predicate is_remainder(var int: r, var int: a, var int: b) =
  abs(r) = abs(a) mod b /\ (r = 0 \/ ((r < 0) <-> (a < 0)));
""",
    "tasks_apart": r"""
% A task of length 0 may touch another, but may not lie strictly inside it.
predicate tasks_apart(
  array[int] of var int: start, array[int] of var int: end, array[int] of var bool: present
) =
  forall(i, j in index_set(start) where i < j)(
    present[i] /\ present[j] -> end[i] <= start[j] \/ end[j] <= start[i]
  );
""",
    "boxes_apart": r"""
% A box with no area may touch another, but may not lie strictly inside it.
predicate boxes_apart(
  array[int] of var int: left, array[int] of var int: right,
  array[int] of var int: bottom, array[int] of var int: top, array[int] of var bool: present
) =
  forall(i, j in index_set(left) where i < j)(
    present[i] /\ present[j] ->
      right[i] <= left[j] \/ right[j] <= left[i] \/ top[i] <= bottom[j] \/ top[j] <= bottom[i]
  );
""",
    "reservoir": r"""
% The level starts at 0, and changes at the same time happen together.
predicate reservoir(
  array[int] of var int: time, array[int] of var int: change, int: low, int: high
) =
  forall(i in index_set(time))(
    sum(j in index_set(time))((time[j] <= time[i]) * change[j]) in low..high
  );
""",
}
