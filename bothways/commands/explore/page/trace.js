// One recorded search: the shape of its tree, what became of each node, and the state there.

const figure = new Intl.NumberFormat("en").format;
const counted = (n, noun) => `${figure(n)} ${noun}${n === 1 ? "" : "s"}`;

/** How many of the sorted numbers are at most `limit`. */
function upTo(sorted, limit, value = (item) => item) {
  let low = 0, high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (value(sorted[middle]) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

class Trace {
  constructor(side) {
    Object.assign(this, side);
    const parents = this.parents = Int32Array.from(side.toParent, (distance, node) => node - distance);
    for (const variable of side.variables ?? []) {
      variable.values = variable.domain.flatMap(([low, high]) => span(high - low + 1).map((k) => low + k));
    }
    this.size = parents.length;
    this.isSolution = new Set(side.solutions);
    this.isComplete = new Set(side.complete);
    this.isLoss = new Set(side.lost.map(({ node }) => node).filter((node) => node !== null));
    this.lossStops = [...this.isLoss].sort((a, b) => a - b);

    // Each leaf is one unit wide, and every other node is as wide as its children together.
    this.width = new Uint32Array(this.size);
    this.firstChild = new Int32Array(this.size).fill(-1);
    for (let node = this.size - 1; node >= 0; node--) {
      this.width[node] ||= 1;
      if (parents[node] < 0) continue;
      this.width[parents[node]] += this.width[node];
      this.firstChild[parents[node]] = node;
    }
    this.left = new Uint32Array(this.size);
    this.depth = new Uint32Array(this.size);
    this.levels = [];
    this.leaves = 0;
    const filled = new Uint32Array(this.size);
    parents.forEach((parent, node) => {
      if (parent < 0) {
        this.left[node] = this.leaves;
        this.leaves += this.width[node];
      } else {
        this.left[node] = this.left[parent] + filled[parent];
        filled[parent] += this.width[node];
        this.depth[node] = this.depth[parent] + 1;
      }
      (this.levels[this.depth[node]] ??= []).push(node);
    });
    this.countedLevels = this.levels;
    this.deadEnds = [...parents.keys()].filter((node) => this.isDeadEnd(node));
    const assembled = Object.keys(side.assembled).map(Number), valid = side.solutions.filter((node) => !(node in side.invalid));
    const unnamed = side.solutions.length || assembled.length ? [] : [...side.foundAt, ...side.complete]; // a counter's
    this.stops = [...new Set([...valid, ...assembled, ...unnamed])].sort((a, b) => a - b);
  }

  succeeded(node) {
    return this.isSolution.has(node) || this.isComplete.has(node);
  }

  /** Whether this is a try that does not count as a node. Only a textbook search has those. */
  hasFailed() {
    return false;
  }

  nodesUpTo(node) {
    return node + 1;
  }

  /** For a model, the variable that this node assigns, and its value. */
  choiceAt(node) {
    return this.changesAt(node).find(([, value]) => !isDomain(value));
  }

  isDeadEnd(node) {
    const unexplored = this.cutOff && node === this.size - 1;
    return this.firstChild[node] < 0 && !this.succeeded(node) && !this.opaque && !unexplored;
  }

  path(node) {
    const nodes = [];
    for (; node >= 0; node = this.parents[node]) nodes.push(node);
    return nodes.reverse();
  }

  children(node) {
    const below = this.levels[node < 0 ? 0 : this.depth[node] + 1] ?? [];
    return below.filter((child) => this.parents[child] === node);
  }

  changesAt(node) {
    return this.changes[node].map((entry) => this.entries[entry]);
  }

  /** Each key's value at this node, the step that set it, and every value it had on the way. */
  state(node) {
    const state = new Map();
    this.path(node).forEach((each, step) => {
      for (const [key, ...values] of this.changesAt(each)) {
        const name = JSON.stringify(key), history = state.get(name)?.history ?? [];
        state.delete(name); // so that the order is that of the latest changes
        if (!values.length) continue;
        history.push({ value: values[0], node: each });
        state.set(name, { key, value: values[0], step, history });
      }
    });
    return [...state.values()];
  }
}
