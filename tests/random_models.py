"""Seeded tiny CP-SAT models, each with its meaning in plain Python.

A meaning is a function of `v`, the values of all the variables: four integers, then the Booleans.
The meanings share no code with bothways, so brute force over them can judge any part of it.
"""

import random
from fractions import Fraction
from itertools import combinations, product
from math import fmod, nextafter, prod, trunc

from ortools.sat.python import cp_model

KINDS = (
    "linear unequal all_different boolean table element function triple_product absolute inverse"
    " division modulo automaton circuit multiple_circuit"
    " interval no_overlap no_overlap_2d cumulative reservoir"
)
TIMES = range(-8, 16)  # wider than any interval or event here can reach
SPREADS = {  # of an objective's weights
    "decimals": [Fraction(1, 10), Fraction(2, 10), Fraction(3, 10), Fraction(1, 3), 0],
    "roots": [2**0.5, 2 * 2**0.5, 3**0.5, 17**0.5, 0],
    "neighbours": [2**0.5, nextafter(2**0.5, 2), nextafter(2**0.5, 1)],
    "penalties": [2**0.5, 17**0.5, 10**7, 10**15, Fraction(1, 10**9), 2**0.5 / 2**100],
    "huge": [10**17, 10**17 + 1, 10**17 - 3, 2**53 + 1, 7, 1, 0],
}


def random_model(seed, *kinds, size=3, objective=False):
    """A constraint of each kind, about half of them under conditions."""
    made = RandomModel(seed, size)
    for kind in kinds:
        made.add(kind, made.rng.choice([0, 0, 1, 2]))
    if objective:
        made.optimise()
    return made


def long_run_model(seed):
    """Two kinds, and a model with both. Successive seeds go through every pair of kinds."""
    kinds = KINDS.split()
    pair = kinds[seed % len(kinds)], kinds[seed // len(kinds) % len(kinds)]
    return pair, random_model(f"long {seed}", *pair, size=2, objective=seed % 3 == 0)


class Pieces:
    """The variables, and pieces of constraints. Each piece comes with its meaning."""

    def __init__(self, seed, size):
        self.rng, self.model = random.Random(seed), cp_model.CpModel()
        self.domains = [
            sorted(self.rng.sample(range(-2, 4), self.rng.randint(1, size + 1))) for _ in range(4)
        ]
        domain = cp_model.Domain.from_values
        self.ints = [self.model.new_int_var_from_domain(domain(d), "") for d in self.domains]
        self.bools = [self.model.new_bool_var("") for _ in range(size)]
        self.domains += [[0, 1]] * size
        self.meanings = []  # of the constraints from `add`, and of every interval

    def affine(self, index=None, least=None):
        """With `least`, it is shifted so that this is its smallest value."""
        i = self.rng.randrange(4) if index is None else index
        scale, offset = self.rng.choice([1, 1, -1, 2]), self.rng.randint(-1, 1)
        if least is not None:
            offset = least - min(scale * value for value in self.domains[i])
        return scale * self.ints[i] + offset, lambda v: scale * v[i] + offset

    def affines(self, indices):
        return together(map(self.affine, indices))

    def amount(self, *constants, least=None):
        """Mostly one of the constants, and sometimes an expression."""
        if self.rng.random() < 0.3:
            return self.affine(least=least)
        constant = self.rng.choice(constants)
        return constant, lambda v: constant

    def literals(self, k):
        picks = [(self.rng.randrange(len(self.bools)), self.rng.random() < 0.6) for _ in range(k)]
        parts = [self.bools[i] if positive else ~self.bools[i] for i, positive in picks]
        return parts, lambda v: [v[4 + i] == positive for i, positive in picks]

    def weighted_sum(self):
        weights = [self.rng.choice([0, 0, 1, -1, 2, -3]) for _ in self.domains]
        total = cp_model.LinearExpr.weighted_sum(self.ints + self.bools, weights)
        return total, lambda v: sum(w * x for w, x in zip(weights, v))

    def task(self):
        """An interval. Its meaning is the range that it covers, or None if it is absent."""
        present, there = self.literals(self.rng.random() < 0.4)
        shape = self.rng.choice(["fixed size"] * 4 + ["fixed start", "free"])
        if shape == "fixed size":
            (start, begins), size = self.affine(), self.rng.choice([0, 1, 1, 2, 3])
            end, values = start + size, lambda v: (begins(v), size, begins(v) + size)
        else:  # only an optional interval may have a size that can be negative
            size, lasts = self.affine(least=self.rng.choice([-1, 0] if present else [0, 1]))
            if shape == "fixed start":
                start = self.rng.randint(-1, 2)
                end, values = size + start, lambda v: (start, lasts(v), start + lasts(v))
            else:
                (start, begins), (end, ends) = self.affine(), self.affine()
                values = lambda v: (begins(v), lasts(v), ends(v))  # noqa: E731

        def holds(v):
            start, size, end = values(v)
            return not all(there(v)) or (size >= 0 and start + size == end)

        self.meanings.append(holds)
        if present:
            interval = self.model.new_optional_interval_var(start, size, end, present[0], "")
        else:
            interval = self.model.new_interval_var(start, size, end, "")
        return interval, lambda v: range(*values(v)[::2]) if all(there(v)) else None

    def tasks(self, k):
        return together(self.task() for _ in range(k))

    def arcs(self, pairs):
        """Some arcs are always there, or a few Booleans would seldom make a tour."""
        picks = [self.literals(a == b or self.rng.random() < 0.85) for a, b in pairs]
        # `True` would add a variable to the model, so a literal and its negation stand in for it.
        arcs, tests = [], []
        for pair, (parts, test) in zip(pairs, picks):
            arcs += [(*pair, x) for x in parts or (self.bools[0], ~self.bools[0])]
            tests.append(test)
        return arcs, lambda v: [pair for pair, test in zip(pairs, tests) if all(test(v))]


def together(pieces):
    pieces = list(pieces)
    return [part for part, _ in pieces], lambda v: [meaning(v) for _, meaning in pieces]


def clash(a, b):
    """Ranges are apart if one ends by the start of the other, even if either is empty."""
    return a is not None and b is not None and a.start < b.stop and b.start < a.stop


def reached(start, arcs):
    nodes = {start}
    for _ in arcs:
        nodes |= {head for tail, head in arcs if tail in nodes}
    return nodes


def visited_once(nodes, arcs):
    return all(sum(arc[end] == node for arc in arcs) == 1 for node in nodes for end in (0, 1))


class RandomModel(Pieces):
    """Each method in `KINDS` adds one constraint, and returns it with its meaning."""

    score = None  # with an objective: the meaning of the sum that is to be least

    def add(self, kind, conditions=0):
        constraint, holds = getattr(self, kind)()
        literals, active = self.literals(conditions)
        if literals:
            constraint.only_enforce_if(literals)
        self.meanings.append(lambda v: not all(active(v)) or holds(v))

    def optimise(self):
        (total, value), sign = self.weighted_sum(), self.rng.choice([1, -1])
        (self.model.minimize if sign == 1 else self.model.maximize)(total + 7)
        self.score = lambda v: sign * value(v)

    def optimise_widely(self, spread):
        """With weights from `SPREADS`. Then `value` is the meaning of the objective itself."""
        weights = [
            self.rng.choice([1, -1]) * self.rng.choice(SPREADS[spread]) for _ in self.domains
        ]
        self.weigh(weights, self.rng.choice([1, -1]))

    def weigh(self, weights, sign):
        """Minimise if the sign is 1. A Fraction is given to CP-SAT as the nearest float."""
        given = [float(w) if isinstance(w, Fraction) else w for w in weights]
        total = cp_model.LinearExpr.weighted_sum(self.ints + self.bools, given)
        (self.model.minimize if sign == 1 else self.model.maximize)(total)
        self.weights, self.sign = weights, sign
        self.value = lambda v: sum(Fraction(w) * x for w, x in zip(weights, v))
        self.score = lambda v: sign * self.value(v)

    def allows(self, v):
        return all(holds(v) for holds in self.meanings)

    def solutions(self):
        """By brute force, in order. With an objective, only the optimal ones."""
        found = list(filter(self.allows, product(*self.domains)))
        if self.score and found:
            best = min(map(self.score, found))
            return [v for v in found if self.score(v) == best]
        return found

    def linear(self):
        (total, value), low = self.weighted_sum(), self.rng.randint(-5, 3)
        high = low + self.rng.choice([0, 2, 99])
        return self.model.add_linear_constraint(total, low, high), lambda v: low <= value(v) <= high

    def unequal(self):
        total, value = self.weighted_sum()
        return self.model.add(total != 1), lambda v: value(v) != 1

    def all_different(self):
        parts, values = self.affines([None] * 3)
        return self.model.add_all_different(parts), lambda v: len(set(values(v))) == 3

    def boolean(self):
        name, test = self.rng.choice(
            [
                ("bool_or", any),
                ("bool_and", all),
                ("bool_xor", lambda bits: sum(bits) % 2),
                ("at_most_one", lambda bits: sum(bits) <= 1),
                ("exactly_one", lambda bits: sum(bits) == 1),
            ]
        )
        parts, values = self.literals(self.rng.randint(0, 3))
        return getattr(self.model, f"add_{name}")(parts), lambda v: test(values(v))

    def table(self):
        parts, values = self.affines(self.rng.sample(range(4), 2))
        rows = [[self.rng.randint(-2, 3) for _ in parts] for _ in range(12)]
        if self.rng.random() < 0.5:
            return self.model.add_allowed_assignments(parts, rows), lambda v: values(v) in rows
        return self.model.add_forbidden_assignments(parts, rows), lambda v: values(v) not in rows

    def element(self):
        (index, target, *items), values = self.affines(self.rng.sample(range(4), 4))

        def holds(v):
            at, wanted, *choices = values(v)
            return 0 <= at < 3 and [*choices, 2][at] == wanted

        return self.model.add_element(index, [*items, 2], target), holds

    def function(self):
        name, meaning = self.rng.choice([("min", min), ("max", max), ("multiplication", prod)])
        (target, *parts), values = self.affines(self.rng.sample(range(4), 3))
        added = getattr(self.model, f"add_{name}_equality")(target, parts)
        return added, lambda v: values(v)[0] == meaning(values(v)[1:])

    def triple_product(self):
        (target, *parts), values = self.affines([0, *self.rng.choices([1, 2, 3], k=3)])
        added = self.model.add_multiplication_equality(target, parts)
        return added, lambda v: values(v)[0] == prod(values(v)[1:])

    def absolute(self):
        parts, values = self.affines(self.rng.sample(range(4), 2))
        return self.model.add_abs_equality(*parts), lambda v: values(v)[0] == abs(values(v)[1])

    def inverse(self):
        added = self.model.add_inverse(self.ints[:2], self.ints[2:])
        return added, lambda v: v[:4] in ((0, 1, 0, 1), (1, 0, 1, 0))

    def division(self):
        (target, dividend), values = self.affines([None] * 2)
        (divisor, size), sign = self.amount(1, 2, 3, least=1), self.rng.choice([1, 1, -1])
        added = self.model.add_division_equality(target, dividend, sign * divisor)
        return added, lambda v: values(v)[0] == trunc(Fraction(values(v)[1], sign * size(v)))

    def modulo(self):
        (target, dividend), values = self.affines([None] * 2)
        modulus, size = self.amount(1, 2, 3, least=self.rng.randint(1, 2))
        added = self.model.add_modulo_equality(target, dividend, modulus)
        return added, lambda v: values(v)[0] == fmod(values(v)[1], size(v))

    def automaton(self):
        parts, word = self.affines([None] * self.rng.choice([0, 1, 2, 3, 3, 4]))
        states = [-1, 0, 4]
        pairs = self.rng.sample(list(product(states, range(-2, 4))), 15)
        after = {pair: self.rng.choice(states) for pair in pairs}
        start, finals = self.rng.choice(states), self.rng.sample(states, self.rng.randint(1, 2))

        def holds(v):
            state = start
            for label in word(v):
                state = after.get((state, label))
            return state in finals

        moves = [(*pair, state) for pair, state in after.items()]
        added = self.model.add_automaton(parts or [0], start, finals, moves)
        if not parts:  # which only the proto can say
            self.model.proto.constraints[added.index].automaton.exprs.clear()
        return added, holds

    def circuit(self):
        pairs = self.rng.sample(list(product([0, 2, 5], repeat=2)), self.rng.randint(3, 7))
        return self.tours(self.model.add_circuit, pairs, depot=None)

    def multiple_circuit(self):
        pairs = self.rng.sample(list(product(range(3), repeat=2))[1:], self.rng.randint(5, 7))
        return self.tours(self.model.add_multiple_circuit, pairs, depot=0)

    def tours(self, add, pairs, depot):
        arcs, chosen = self.arcs(pairs)
        nodes = {node for pair in pairs for node in pair} - {depot}

        def holds(v):
            moves = [(tail, head) for tail, head in chosen(v) if tail != head]
            on_tour = {tail for tail, _ in moves}
            start = min(on_tour, default=0) if depot is None else depot
            return visited_once(nodes, chosen(v)) and on_tour <= reached(start, moves)

        return add(arcs), holds

    def interval(self):
        """Intervals that nothing uses, and which must hold all the same."""
        self.tasks(2)
        return self.model.add_bool_and([]), lambda v: True

    def no_overlap(self):
        tasks, spans = self.tasks(self.rng.choice([0, 1, 2, 2, 3, 3]))
        added = self.model.add_no_overlap(tasks)
        return added, lambda v: not any(clash(a, b) for a, b in combinations(spans(v), 2))

    def no_overlap_2d(self):
        k = self.rng.choice([0, 1, 2, 2, 2, 3])
        (xs, widths), (ys, heights) = self.tasks(k), self.tasks(k)

        def holds(v):
            boxes = zip(widths(v), heights(v))
            return not any(all(map(clash, a, b)) for a, b in combinations(boxes, 2))

        return self.model.add_no_overlap_2d(xs, ys), holds

    def cumulative(self):
        tasks, spans = self.tasks(self.rng.choice([0, 1, 2, 2, 3, 3]))
        demands, needs = together(self.amount(0, 1, 1, 2, 3, least=0) for _ in tasks)
        capacity, room = self.amount(0, 1, 2, 2, 3)

        def holds(v):
            running = [(span, need) for span, need in zip(spans(v), needs(v)) if span]
            return all(sum(need for span, need in running if t in span) <= room(v) for t in TIMES)

        return self.model.add_cumulative(tasks, demands, capacity), holds

    def reservoir(self):
        k = self.rng.choice([0, 1, 2, 3, 3, 4])
        times, when = together(self.affine() if at else self.amount(-1, 0, 2) for at in range(k))
        changes, by = together(self.amount(-2, -1, 0, 1, 2) for _ in times)
        low, high = -self.rng.randint(0, 2), self.rng.randint(0, 3)
        literals, active = self.literals(self.rng.choice([0, k]))

        def holds(v):
            events = list(zip(when(v), by(v), active(v) or [True] * k))
            levels = (sum(c for time, c, on in events if on and time <= t) for t in TIMES)
            return all(low <= level <= high for level in levels)

        if literals:
            add = self.model.add_reservoir_constraint_with_active
            return add(times, changes, literals, low, high), holds
        return self.model.add_reservoir_constraint(times, changes, low, high), holds
