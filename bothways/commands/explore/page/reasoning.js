// A textbook search. Its tree also holds the tries that failed, which are not counted as nodes.
// Every fact here comes from the recording: the page applies removals, and knows no rule.

const inRuns = (runs, value) => value <= runs[upTo(runs, value, ([low]) => low) - 1]?.[1];

class ReasonedTrace extends Trace {
  constructor(side) {
    super(side);
    this.countedLevels = this.levels.map((level) => level.filter((node) => !this.hasFailed(node)));
    this.survivors = [...this.parents.keys()].filter((node) => !this.hasFailed(node));
    if (!this.survivors.length) this.survivors = this.countedLevels[0] = [0]; // a lone root counts
    this.failedTries = this.deadEnds.filter((node) => node !== this.survivors[0]);
    const after = Object.entries(this.retreats).map(([node, all]) => [Number(node), all]);
    this.nogoods = after.flatMap(([node, all]) => all.filter(([, , , nogood]) => nogood).map(([, , conflict]) => ({ node, conflict })));
    this.jumpStops = after.filter(([, all]) => all.some(([level, , conflict]) => conflict.at(-1) !== level)).map(([node]) => node);
    const usesNogood = this.moves.map(([, removals]) => removals.some((k) => this.removals[k][0] < 0));
    this.nogoodUses = [...this.parents.keys()].filter((node) => usesNogood[this.tries[node]]);
    this.nogoodStops = [...new Set([...this.nogoods.map(({ node }) => node), ...this.nogoodUses])].sort((a, b) => a - b);
  }

  hasFailed(node) {
    return this.moves[this.tries[node]][2] === 1;
  }

  isDeadEnd(node) {
    return this.hasFailed(node);
  }

  nodesUpTo(node) {
    return upTo(this.survivors, node);
  }

  choiceAt(node) {
    return this.moves[this.tries[node]][0];
  }

  /** The steps of a node's propagation. A negative reason is a nogood's number. */
  removalsAt(node) {
    return this.moves[this.tries[node]][1].map((k) => {
      const [reason, variable, runs] = this.removals[k];
      return { reason, variable, runs, node };
    });
  }

  reason(number) {
    if (number >= 0) return { ...this.reasons[number], source: this.sources[this.reasons[number].source] };
    const { node, conflict } = this.nogoods[-number - 1], path = this.path(node), conflictSet = conflict.map((level) => path[level]);
    const formula = `not (${conflictSet.map((each) => assignmentAt(this, each)).join(" and ")})`;
    return { formula, scope: conflictSet.map((each) => this.choiceAt(each)[0]), nogood: -number, learntAt: node };
  }

  /** The dead ends that were analysed after this try. `to` is -1 if no choice is to blame. */
  retreatsAt(node) {
    const path = this.path(node);
    return (this.retreats[node] ?? []).map(([level, stuck, conflict, nogood]) => ({
      stuck, nogood, from: path[level], to: conflict.length ? path[conflict.at(-1)] : -1,
      conflictSet: conflict.map((each) => path[each]), skipped: path.slice((conflict.at(-1) ?? 0) + 1, level + 1),
    }));
  }

  /** As `Trace.state`, with only the first `made` of the last node's removals. */
  state(node, made = Infinity) {
    const path = this.path(node);
    const state = this.variables.map(({ values }, key) => ({ key, value: values, step: 0, history: [{ value: values, node: path[0] }] }));
    const set = (variable, value, step, removal) => {
      Object.assign(variable, { value, step }).history.push({ value, node: path[step], removal });
    };
    path.forEach((each, step) => {
      const choice = this.choiceAt(each);
      if (choice) set(state[choice[0]], choice[1], step);
      for (const removal of this.removalsAt(each).slice(0, each === node ? made : Infinity)) {
        const variable = state[removal.variable];
        // To empty the domain of an assigned variable is how the solver says that a test fails.
        if (isDomain(variable?.value)) set(variable, variable.value.filter((value) => !inRuns(removal.runs, value)), step, removal);
      }
    });
    return state;
  }
}

const titled = ({ formula, nogood, isBound }) => (nogood ? `nogood ${nogood}: ${formula}` : isBound ? `the bound ${formula}` : formula);
const sourceOf = (reason) => (reason.nogood ? `learnt at step ${figure(reason.learntAt + 1)}` : reason.source);

/** Why a value went, given the entry of a variable's history in which it is first missing. */
function whyLost(trace, { node, removal }) {
  if (!removal) return lostTo(trace, node);
  const reason = trace.reason(removal.reason), when = trace.depth[node] ? `after ${assignmentAt(trace, node)}` : "at the root";
  return `${titled(reason)} removed it ${when}${sourceOf(reason) && ` (${sourceOf(reason)})`}`;
}
