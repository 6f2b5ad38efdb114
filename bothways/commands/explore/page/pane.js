// One solver's half of the page: its counters, its board, the story of the node, and its tree.

const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const FEW_LEAVES = 40; // such a tree needs no zoom
const ONE_SIDE = matchMedia("(max-width: 820px), (max-height: 500px)"); // as in style.css

function newSection({ name, idea, blamed }) {
  const section = document.getElementById("pane").content.firstElementChild.cloneNode(true);
  section.querySelector("h2").textContent = name;
  section.querySelector(".blame").hidden = !blamed;
  section.querySelector(".idea").textContent = idea;
  return section;
}

/** A solver whose search cannot be watched gets its own figures, and never a tree. */
function factsSection(side) {
  const section = newSection(side);
  for (const part of section.querySelectorAll(".counters, .now, .tree")) part.remove();
  section.append(element("div", "facts", ...side.facts.map((fact) => element("div", "", fact)), element("p", "", side.why)));
  return section;
}

/** Scroll a list to one of its rows. `scrollIntoView` would move the page as well. */
function reveal(list, row) {
  if (row) list.scrollTop = Math.min(row.offsetTop, Math.max(list.scrollTop, row.offsetTop + row.offsetHeight - list.clientHeight));
}

/** The first of the sorted numbers after this one, or with a direction of -1 the last before it. */
function beside(sorted, number, direction) {
  return sorted[direction > 0 ? upTo(sorted, number) : upTo(sorted, number - 1) - 1];
}

class Pane {
  /** `go(pane, node)` asks the player to move; a third argument is a step inside the node. */
  constructor(data, trace, scale, go) {
    Object.assign(this, { trace, go, checked: data.checked, node: null, made: null, cursor: null, section: newSection(trace) });
    this.board = sceneAt(trace, 0, trace.variables && viewAt(trace, 0, null))?.frame;
    this.part(".now").classList.add(trace.variables ? "model" : this.board?.[2] > 2 * this.board?.[3] ? "wide" : "square");
    if (trace.variables) this.prepareForModel();
    if (trace.tries) this.prepareForReasoning();
    this.tree = new TreeView(this.part("canvas"), trace, scale);
    this.part(".cut-off").textContent = trace.cutOff && `Cut off ${trace.cutOff}.`;
    this.part(".invalid-count").hidden = !trace.invalidAt.length;
    this.prepareJumps();
    this.part(".zoom-in").hidden = this.part(".zoom-out").hidden = trace.leaves <= FEW_LEAVES;
    this.part(".zoom-in").onclick = () => this.tree.zoomBy(3);
    this.part(".zoom-out").onclick = () => this.tree.zoomBy(1 / 3);
    this.part("canvas").onclick = (event) => go(this, this.tree.nodeAt(event.offsetX, event.offsetY));
    new ResizeObserver(() => this.tree.layOut()).observe(this.part("canvas"));
    this.listenToBoard(this.part(".board"));
  }

  part(selector) {
    return this.section.querySelector(selector);
  }

  /** A pair of buttons for each kind of node that is worth going to. */
  prepareJumps() {
    const { trace } = this;
    this.kinds = {
      solution: { sign: "◆", noun: "solution", nodes: trace.stops, always: true },
      "dead-end": { sign: "✕", noun: trace.tries ? "failure" : "dead end", nodes: trace.deadEnds, always: true },
      loss: { sign: LOST, noun: "loss", nodes: trace.lossStops },
      invalid: { sign: INVALID, noun: "invalid", nodes: trace.invalidAt },
      jump: { sign: "↰", noun: "backjump", nodes: trace.jumpStops ?? [] },
      nogood: { sign: "⊘", noun: "nogood", nodes: trace.nogoodStops ?? [] },
    };
    for (const [kind, { sign, noun, nodes, always }] of Object.entries(this.kinds)) {
      const button = (way, direction, text) => Object.assign(element("button", `${way.toLowerCase()}-${kind}`, text), {
        ariaLabel: `${way} ${noun}`, title: `${way} ${noun}`, onclick: () => this.seekKind(kind, direction),
      });
      if (always || nodes.length) this.part(".jumps").append(element("div", "pair", button("Previous", -1, "‹"), button("Next", 1, `${sign} ${noun} ›`)));
    }
    // On a phone, the tree is too far from the board to hold them.
    const place = () => this.part(ONE_SIDE.matches && !trace.tries ? ".story" : ".bar").prepend(this.part(".jumps"));
    ONE_SIDE.addEventListener("change", place);
    place();
  }

  /** The next node of a kind and the step inside it, or with a direction of -1 the one before. */
  neighbour(kind, direction) {
    const { trace, node, made } = this, other = beside(this.kinds[kind].nodes, node, direction);
    if (trace.tries || (kind !== "solution" && kind !== "invalid")) return [other, null];
    // Solutions that are put together after a node are its steps, from 1.
    const steps = (at) => (trace.assembled[at] ?? []).flatMap(({ broken }, k) => (Boolean(broken) === (kind === "invalid") ? [k + 1] : []));
    const inside = beside(steps(node), made ?? 0, direction);
    return inside ? [node, inside] : [other, steps(other).at(direction > 0 ? 0 : -1) ?? null];
  }

  seekKind(kind, direction) {
    this.go(this, ...this.neighbour(kind, direction));
  }

  prepareForModel() {
    this.graph = graphOf(this.trace);
    if (this.board && this.graph && crowdsAPicture(this.graph, this.trace)) this.graph = null;
    this.part(".graph").hidden = !this.graph;
    const domains = this.part(".domains"), { variables } = this.trace;
    const longest = (length) => variables.reduce((most, each) => Math.max(most, length(each)), 1);
    domains.hidden = false;
    domains.classList.toggle("few", variables.length <= 10 && !this.board);
    domains.style.setProperty("--name", `${Math.min(24, longest(({ name }) => name.length))}ch`);
    domains.style.setProperty("--values", `${longest((each) => Math.min(12, each.values.length) * (worded(each, each.values.at(-1)).length + 1.1))}ch`);
    domains.onpointerleave = ({ pointerType }) => pointerType === "mouse" && this.tell("");
  }

  prepareForReasoning() {
    this.part(".steps").hidden = this.part(".stepper").hidden = false;
    this.section.classList.add("reasoning");
    this.part(".failures").textContent = "failed tries";
    this.part(".step-back").onclick = () => this.stepInside(-1);
    this.part(".step-on").onclick = () => this.stepInside(1);
  }

  /** One removal on or back. From a whole node, "on" replays it; past either end lies the next node. */
  stepInside(direction) {
    const { trace, node, made } = this;
    if (!trace.tries) return;
    const steps = this.view.removals.length;
    const wanted = made === null && direction > 0 && steps ? 0 : (made ?? steps) + direction;
    if (wanted < 0) this.go(this, node - 1);
    else if (wanted <= steps) this.go(this, node, wanted);
    else if (node + 1 < trace.size) this.go(this, node + 1, 0);
  }

  listenToBoard(holder) {
    const point = (cursor) => {
      if (String(cursor) === String(this.cursor)) return;
      this.cursor = cursor;
      this.drawNode();
    };
    holder.onpointermove = holder.onpointerdown = ({ clientX, clientY }) => {
      if (!this.scene) return;
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(holder.firstChild.getScreenCTM().inverse());
      const spot = spotAt(this.scene, [x, y]);
      point(spot ? centre(spot) : null);
    };
    holder.onpointerleave = ({ pointerType }) => pointerType === "mouse" && point(null);
    holder.onblur = () => point(null);
    holder.onmousedown = (event) => {
      if (!this.scene) return;
      event.preventDefault(); // or the board would take the arrow keys
      document.querySelector(".board:focus")?.blur();
      window.focus(); // or in a frame, the notebook around it would keep every key
    };
    holder.onkeydown = (event) => {
      if (event.key === "Escape") holder.blur();
      if (!this.scene || !ARROWS[event.key]) return;
      point(nextSpot(this.scene, this.cursor, ARROWS[event.key]));
      event.preventDefault();
      event.stopPropagation();
    };
  }

  /** Go to the next of these nodes, or with a direction of -1 to the one before. */
  jump(nodes, direction) {
    this.go(this, beside(nodes, this.node, direction));
  }

  /** `made` is how many of the node's removals to show, or which solution after it, or null for the node as a whole. */
  show(step, made) {
    const { trace } = this, node = Math.min(step, trace.size - 1);
    if (trace.tries) made = made === null ? null : Math.min(made, trace.removalsAt(node).length);
    else made = Math.min(made, trace.assembled[node]?.length ?? 0) || null;
    this.assembled = !trace.tries && trace.assembled[node]?.[made - 1];
    if (node === this.node && made === this.made) return;
    Object.assign(this, { node, made, view: trace.variables && viewAt(trace, node, made) });
    this.count();
    for (const kind of Object.keys(this.kinds)) {
      for (const [way, direction] of [["previous", -1], ["next", 1]]) {
        // A button that is really disabled would lose the focus.
        this.part(`.${way}-${kind}`)?.setAttribute("aria-disabled", this.neighbour(kind, direction)[0] === undefined);
      }
    }
    this.scene = this.assembled ? assembledScene(trace, node, made) : sceneAt(trace, node, this.view);
    this.part(".ask").hidden = !this.scene;
    this.drawNode();
    if (trace.variables) this.drawModel();
    this.tree.show(node);
    const [kind, status, reason] = this.assembledStory() || ((this.view?.isOver ?? true) && mistakeAt(trace, node))
      || (trace.tries && reasonedStory(trace, this.view)) || this.story();
    const isLast = !this.assembled && node === trace.size - 1 && !trace.cutOff && (this.view?.isOver ?? true);
    const finished = !isLast ? "" : trace.tries ? " The search ends here." : " This is the last node of the search.";
    const reports = !this.assembled && trace.assembled[node] && "After this node the solver has an answer to report, which “◆ solution” shows.";
    Object.assign(this.part(".status"), { className: `status ${kind}`, textContent: status });
    this.part(".reason").textContent = [this.opening(), reason + finished, reports].filter(Boolean).join(" ");
    this.part(".board").ariaLabel = `${status}. ${reason}`;
    if (trace.tries) this.listSteps();
  }

  count() {
    const { trace, node } = this, failures = trace.failedTries ?? trace.deadEnds;
    const later = this.assembled ? trace.assembled[node].slice(this.made) : [];
    const invalid = upTo(trace.invalidAt, node) - later.filter(({ broken }) => broken).length;
    const counters = [
      [".nodes", trace.nodesUpTo(node), trace.nodes],
      [".dead-ends", upTo(failures, node), failures.length],
      [".solutions", upTo(trace.foundAt, node) - later.length - invalid, trace.foundAt.length - trace.invalidAt.length],
      [".invalid-solutions", invalid, trace.invalidAt.length],
    ];
    for (const [selector, now, total] of counters) {
      const rest = trace.cutOff ? ` ${total ? `of ${figure(total)} ` : ""}recorded` : total ? ` of ${figure(total)}` : "";
      this.part(selector).replaceChildren(element("b", "", figure(now)), element("span", "", rest));
    }
  }

  assembledStory() {
    if (!this.assembled) return null;
    const { text, broken } = this.assembled;
    return broken ? invalidStory(broken) : ["solution", "◆ A solution", `No one node holds it. After this node, the solver puts together ${text}.`];
  }

  drawNode() {
    const { scene, cursor } = this;
    const holder = this.part(".board");
    holder.hidden = Boolean(this.trace.variables && !scene);
    if (!holder.hidden) holder.replaceChildren(scene ? drawScene(scene, cursor) : this.assembled ? element("div", "plain", this.assembled.text) : drawPlain(this.trace, this.node));
    if (scene) holder.style.setProperty("--aspect", scene.frame[2] / scene.frame[3]);
    this.tell(scene && answerAt(scene, cursor));
  }

  /** An answer goes when the pointer moves away, so it is lifted into view and never scrolled. */
  tell(answer) {
    const box = this.part(".inspect");
    this.part(".key").textContent = this.key();
    box.textContent = answer || "";
    box.style.top = 0;
    if (answer) box.style.top = `${Math.min(0, document.documentElement.clientHeight - box.getBoundingClientRect().bottom)}px`;
  }

  drawModel() {
    const { trace, view, graph } = this, domains = this.part(".domains"), picture = !this.scene && trace.pictures[this.node];
    if (graph) this.part(".graph").replaceChildren(...drawGraph(graph, trace, view));
    domains.replaceChildren(...(picture ? [element("pre", "", picture)] : []), ...drawDomains(trace, view, (answer) => this.tell(answer)));
    reveal(domains, picture ? domains.firstChild : domains.querySelector(`[data-key="${view.step?.variable ?? view.choice}"]`));
  }

  listSteps() {
    const { trace, view, node } = this, list = this.part(".steps");
    const retreats = view.isOver ? retreatRows(trace, node) : [];
    list.replaceChildren(...stepRows(trace, view, (made) => this.go(this, node, made)), ...retreats);
    if (!list.firstChild) list.append(element("li", "hint", "Removals are listed here. Point at a struck value, to see what removed it earlier."));
    list.scrollTop = 0;
    for (const row of [list.querySelector(".current"), retreats.at(-1), retreats[0]]) reveal(list, row);
  }

  key() {
    const { scene, trace, node } = this;
    if (trace.tries) return "";
    if (scene) return scene.key;
    if (trace.variables) return "Point at a value that is struck out, to see what removed it.";
    return node >= trace.drawing?.changes.length ? `Pictures were drawn for the first ${counted(trace.drawing.changes.length, "node")} only.` : "";
  }

  /** What the picture has to say of this node, or else that a new search begins here. */
  opening() {
    const { scene, trace, node } = this, isAgain = node > 0 && trace.parents[node] < 0 && !trace.tries;
    if (this.assembled) return scene?.note;
    return scene?.note || (!isAgain ? "" : trace.variables ? STARTS.ties.trim() : "The search starts again.");
  }

  /** The kind of node, a headline, and a sentence. */
  story() {
    const { trace, node } = this, remark = trace.remarks[node];
    const made = trace.variables && assignmentAt(trace, node), set = made ? `The solver sets ${made}. ` : "";
    if (trace.isSolution.has(node)) return ["solution", "◆ A solution", set + (this.checked ? "It obeys every rule." : "The puzzle has no checker to hold it to.")];
    if (trace.isDeadEnd(node)) {
      const cause = trace.variables ? failureAt(trace, this.view) : this.scene?.cause;
      return ["dead", "✕ A dead end", set + [cause || (!trace.variables && trace.deadEnd), remark].filter(Boolean).join(" ")];
    }
    if (trace.isComplete.has(node)) {
      const why = "This branch succeeds, but it is not a new answer by itself: it may be counted, a part of one, the best so far, or met before.";
      return ["", "● Complete", `${set}${remark ?? why}`];
    }
    const choices = trace.children(node).length, unfinished = trace.cutOff && trace.path(trace.size - 1).includes(node);
    const ahead = choices ? `The search tries ${unfinished ? "at least " : ""}${counted(choices, "choice")} from here.`
      : unfinished ? "The recording stops here." : "The search goes no further, and does not show whether it succeeded.";
    const peers = trace.levels[trace.depth[node]].length, among = peers > 1 ? `one of ${counted(peers, "node")}` : "its only node";
    return ["", trace.depth[node] ? `Level ${trace.depth[node]}, ${among}` : "The root", `${set}${ahead} ${remark ?? ""}`];
  }
}
