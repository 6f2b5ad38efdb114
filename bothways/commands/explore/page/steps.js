// The inside of a textbook search's node, in words: its propagation, its backjumps and its nogoods.

const LISTED_STEPS = 40; // on either side of the current one
const MOST_BLAMED = 20; // to mark every variable of a larger constraint would say nothing
const STARTS = {
  first: "",
  restart: "The search has used up its dead ends, so it starts again in a new order. ",
  ties: "The optimum is proved. The search starts again, to list every solution that is as good. ",
};
const UP_TO_HELPERS = "That does not show that the answer is wrong: a helper may need another value, or the model may keep only one of several symmetric answers.";

const inWords = (items) => (items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join(""));
const fewOf = (items) => inWords(items.length > 9 ? [...items.slice(0, 8), `${items.length - 8} more`] : items);
const runsText = (variable, runs) => fewOf(runs.flatMap(([low, high]) => (variable.labels || high === low + 1
  ? span(high - low + 1).map((k) => worded(variable, low + k)) : [stretch(low, high)])));

/** What a model's pictures show at a node, once `made` of its removals have been made. */
function viewAt(trace, node, made) {
  const state = trace.state(node, made ?? Infinity), choice = trace.choiceAt(node)?.[0];
  const removals = trace.removalsAt?.(node) ?? [], isOver = made === null || made === removals.length;
  const failed = isOver && trace.isDeadEnd(node), step = made === null ? (failed ? removals.at(-1) : null) : removals[made - 1];
  const reason = step && trace.reason(step.reason), scope = reason?.scope ?? [];
  const emptied = state.filter(({ value }) => value.length === 0).map(({ key }) => key);
  const broken = trace.failures[trace.failedAt[node]], blamed = broken?.scope.length <= MOST_BLAMED && !broken.isBound ? broken.scope : [];
  const clash = failed ? (emptied.length ? emptied : step ? scope : blamed) : [];
  return { node, made, state, choice, removals, isOver, step, scope, clash, isConstraint: reason && !reason.nogood && !reason.isBound && !reason.isPlugin };
}

/** Why python-constraint rejected this node's assignment. */
function failureAt(trace, { node, state }) {
  const reason = trace.failures[trace.failedAt[node]], name = ({ key }) => trace.variables[key].name;
  if (!reason) return "";
  const best = trace.drawing?.bests.findLast(([at]) => at <= node), isTying = trace.path(node)[0] > 0;
  if (reason.isBound && best) return `The bound cuts it off: nothing from here can ${isTying ? "match" : "beat"} the best so far, ${best[1]}.`;
  const inside = new Set(reason.scope), set = state.filter(({ key, value }) => inside.has(key) && !isDomain(value));
  const emptied = state.find(({ value }) => value.length === 0);
  if (emptied) return `${name(emptied)} has no value left, because of ${titled(reason)}.`;
  const values = inside.size <= MOST_BLAMED && set.length > 1 ? `, with ${fewOf(set.map((each) => equation(trace.variables[each.key], each.value, "\u00a0")))}` : "";
  return set.length === inside.size ? `That breaks ${titled(reason)}${values}.` : `The values that are left cannot satisfy ${titled(reason)}${values}.`;
}

/** Whether the answer is whole, and what fails is a constraint on a variable that is no part of it. */
function isUpToHelpers({ variables }, state, reason) {
  const isHelper = (key) => variables[key].place === null, answer = state.filter(({ key }) => !isHelper(key));
  return answer.length > 0 && !answer.some(({ value }) => isDomain(value)) && !reason?.isBound && reason?.scope.some(isHelper);
}

function effectOf(trace, { state }, { variable, runs }) {
  return isDomain(state[variable]?.value) ? `${trace.variables[variable].name} loses ${runsText(trace.variables[variable], runs)}` : "The test fails";
}

/** The kind of node, a headline and a sentence; or null where the usual story will do. */
function reasonedStory(trace, view) {
  const { node, made, removals, step, state } = view, choice = assignmentAt(trace, node);
  const name = (key) => trace.variables[key].name, opening = choice ? `The solver tries ${choice}. ` : STARTS[trace.starts[node]];
  if (made === 0 && removals.length) return ["", choice ? `Trying ${choice}` : "The root", `${opening}Nothing has been inferred yet.`];
  if (made && !(view.isOver && trace.hasFailed(node))) return ["", `${choice ?? "The root"}, step ${made} of ${removals.length}`, `${effectOf(trace, view, step)}, because of ${titled(trace.reason(step.reason))}.`];
  if (trace.hasFailed(node)) {
    const reason = step && trace.reason(step.reason), emptied = state.find(({ value }) => value.length === 0);
    const values = reason?.scope.filter((key) => !isDomain(state[key].value)).map((key) => equation(trace.variables[key], state[key].value, "\u00a0"));
    const cause = emptied ? `${name(emptied.key)} has no value left${reason ? `, because of ${titled(reason)}` : ""}.`
      : reason?.isPlugin ? `It is a dead end, because of ${titled(reason)}.`
      : reason ? `That breaks ${titled(reason)}${values.length && !reason.nogood ? `, with ${fewOf(values)}` : ""}.` : "The model cannot hold.";
    if (isUpToHelpers(trace, state, reason)) return ["dead", `✕ The model's helpers reject ${choice}`, `${cause} ${UP_TO_HELPERS}`];
    return ["dead", choice ? `✕ A failed try: ${choice}` : "✕ The root fails", (choice ? "" : opening) + cause];
  }
  const hasBound = trace.reasons.some(({ isBound }) => isBound) && trace.starts[trace.path(node)[0]] !== "ties";
  if (trace.isComplete.has(node) && hasBound) return ["", "● The best so far", `${opening}From here on, a bound asks for something better.`];
  if (trace.succeeded(node)) return null;
  const lost = removals.flatMap(({ runs }) => runs).reduce((sum, [low, high]) => sum + high - low + 1, 0);
  const below = trace.firstChild[node], next = below < 0 ? (state.some(({ value }) => isDomain(value)) ? "The recording stops here." : "Every variable has a value.") : `The next variable is ${name(trace.choiceAt(below)[0])}.`;
  const headline = `Node ${figure(trace.nodesUpTo(node))}: ${choice ?? "the root"}`;
  return ["", headline, `${choice ? "" : opening}${lost ? `Inference removes ${counted(lost, "value")}.` : "No value is removed."} ${next}`];
}

/** One row for each removal near the current one. `go(made)` steps to it. */
function stepRows(trace, view, go) {
  const { removals, made, step } = view, centre = made ?? (step ? removals.length : 0), first = Math.max(0, centre - LISTED_STEPS);
  const rows = removals.slice(first, centre + LISTED_STEPS).map((removal, k) => {
    const reason = trace.reason(removal.reason), number = first + k + 1;
    const when = removal === step ? "current" : made !== null && number > made ? "later" : "";
    const loses = trace.losingSteps[view.node]?.includes(number - 1);
    const row = element("li", `${when} ${reason.nogood ? "nogood" : ""} ${loses ? "loses" : ""}`,
      element("b", "", (loses ? `${LOST} ` : "") + effectOf(trace, view, removal)), element("span", "", titled(reason)), element("code", "", sourceOf(reason)));
    return Object.assign(row, { title: sourceOf(reason), onclick: () => go(number) });
  });
  const more = removals.length - centre - LISTED_STEPS;
  return more > 0 ? [...rows, element("li", "later", `and ${figure(more)} more`)] : rows;
}

function retreatRows(trace, node) {
  return trace.retreatsAt(node).map(({ stuck, nogood, from, to, conflictSet, skipped }) => {
    const name = (each) => trace.variables[trace.choiceAt(each)[0]].name, variable = trace.variables[stuck].name;
    const problem = trace.hasFailed(from) ? "The try fails" : `Every value of ${variable} has failed`;
    const conflict = `${problem}, with the conflict set {${conflictSet.map((each) => assignmentAt(trace, each)).join(", ")}}. `;
    const jump = to < 0 ? "No choice is to blame, so this search is over. "
      : skipped.length ? `The search jumps back to ${name(to)}, over ${fewOf(skipped.map(name).reverse())}. ` : "";
    const lesson = nogood ? `It learns ${titled(trace.reason(-nogood))}.` : "";
    const kind = skipped.length ? (nogood ? "Backjump and nogood" : "Backjump") : "Nogood";
    return element("li", "retreat", element("b", "", `${skipped.length ? "↰" : "⊘"} ${kind}. `), conflict + jump + lesson);
  });
}
