// The shapes of a puzzle's picture at one node. The puzzle drew them in Python, so no rule is here.

const span = (n) => [...Array(n).keys()];
const isDomain = Array.isArray; // in a model's state, a variable has a value or a list of them
const allows = (value, wanted) => (isDomain(value) ? value.includes(wanted) : value === wanted);

/** The scene, or null if the puzzle has no picture for this node. */
function sceneAt(trace, node, view) {
  const { drawing } = trace;
  if (!drawing || node >= drawing.changes?.length) return null;
  const shapes = shapesOfParts(drawing, drawing.always ?? partsAt(trace, node));
  if (!view) return sceneOf([...shapes, ...untriedAt(drawing, node)]);
  const facts = { trace, view, state: new Map(view.state.map((variable) => [variable.key, variable])) };
  return sceneOf(shapes.map((each) => (each.when ? resolved(each, facts) : each)).filter(Boolean));
}

/** The scene of a solution that the solver puts together after a node. They count from 1. */
function assembledScene({ drawing }, node, number) {
  const parts = drawing?.assembled?.[node]?.[number - 1];
  return parts ? sceneOf(shapesOfParts(drawing, parts)) : null;
}

/** What each move that is not followed would have added, as a ghost. */
function untriedAt(drawing, node) {
  return (drawing.untried[node] ?? []).flatMap(([numbers, loses]) => numbers.map((number) => {
    const each = shapeNumbered(drawing, number);
    return { ...each, says: "", layer: 9 + each.layer, slot: null, style: `untried bold ${loses ? "loses" : ""} ${each.style.includes("hollow") ? "hollow" : ""}` };
  }));
}

function sceneOf(shapes) {
  const winners = new Map();
  for (const each of shapes.filter(({ slot }) => slot)) {
    if (!(winners.get(each.slot[0])?.slot[1] <= each.slot[1])) winners.set(each.slot[0], each);
  }
  shapes = shapes.filter((each) => !each.slot || winners.get(each.slot[0]) === each).sort((a, b) => a.layer - b.layer);
  const told = (kind) => shapes.filter((each) => each.kind === kind).map(({ words }) => words).join(" ");
  const frame = shapes.find(({ kind }) => kind === "frame")?.at;
  const spots = shapes.filter(({ kind, says }) => says && (kind === "box" || kind === "disc"));
  return frame ? { frame, shapes, spots, cause: told("cause"), note: told("note"), key: told("key") } : null;
}

function partsAt(trace, node) {
  const parts = new Set();
  for (const part of trace.path(node).flatMap((each) => trace.drawing.changes[each])) parts.delete(part) || parts.add(part);
  return [...parts];
}

function shapesOfParts(drawing, parts) {
  return [...new Set(parts.flatMap((part) => drawing.parts[part]))].sort((a, b) => a - b).map((number) => shapeNumbered(drawing, number));
}

function shapeNumbered(drawing, number) {
  const [kind, style, at, words, layer, says = "", slot, when, source] = drawing.shapes[number];
  return { kind, style, at, words, layer, says, slot, when, source };
}

/** A domain in a few letters. Only one with no gaps is written as a range. */
function valuesLeft(values) {
  if (values.length <= 2) return values.join(" ") || "none";
  return values.at(-1) - values[0] < values.length ? `${values[0]}…${values.at(-1)}` : `(${values.length})`;
}

/** Each test of a model's shape: nothing if it fails, or else what it finds and how it moves. */
const TESTS = {
  equals: ([{ value }], wanted) => value === wanted && {},
  newest: ([{ key, value }], wanted, { view }) => key === view.choice && value === wanted && {},
  keeps: ([{ value }], wanted) => isDomain(value) && value.includes(wanted) && {},
  lost([{ key, value, history }], wanted, { trace, view }) {
    if (allows(value, wanted) || !(isDomain(value) || (value === 0 && trace.variables[key].values.at(-1) === 1))) return null;
    const loss = history.find((each) => !allows(each.value, wanted));
    return { found: () => whyLost(trace, loss), standing: loss.node === view.node ? "just" : "earlier" };
  },
  assigned: ([{ value }], slide) => !isDomain(value) && { found: () => value, shift: slide * value },
  unassigned: ([{ value }], slide) => isDomain(value) && (value.length > 0 || !slide) && {
    found: () => valuesLeft(value),
    shift: slide && slide * value[0], stretch: slide && slide * (value.at(-1) - value[0]),
  },
  sum: (all) => ({ found: () => all.reduce((sum, { value }) => sum + (isDomain(value) ? 0 : value), 0), standing: "" }),
  count: (all) => !all.some(({ value }) => value === 1) && { found: () => all.filter(({ value }) => allows(value, 1)).length, standing: "" },
  clash: (all, _, { view }) => all.every(({ key }) => view.clash.includes(key)) && { standing: "" },
  best(_, __, { trace, view }) {
    const best = trace.drawing.bests.findLast(([node]) => node <= view.node);
    return best && { found: () => best[1] };
  },
};

function resolved(each, facts) {
  const [test, keys, wanted] = each.when, { choice, clash } = facts.view;
  const result = TESTS[test](keys.map((key) => facts.state.get(key)), wanted, facts);
  if (!result) return null;
  const filled = (words) => (result.found ? words.replace("{}", result.found) : words), at = [...each.at];
  if (result.shift) at[0] += result.shift;
  if (result.shift && each.kind === "line") at[2] += result.shift;
  if (result.stretch && each.kind === "box") at[2] += result.stretch;
  const isSet = test === "equals" || test === "assigned";
  const standing = result.standing ?? [isSet && keys[0] === choice && "latest", isSet && clash.includes(keys[0]) && "failing"].filter(Boolean).join(" ");
  return { ...each, at, words: filled(each.words), says: filled(each.says), style: `${each.style} ${standing}` };
}

/** The assignment that a node of a model's search makes, in words. */
function assignmentAt(trace, node) {
  const made = trace.choiceAt(node);
  return made && equation(trace.variables[made[0]], made[1]);
}

function lostTo(trace, node) {
  return trace.parents[node] < 0 ? "the model rules it out from the start" : `it went when the solver set ${assignmentAt(trace, node)}`;
}
