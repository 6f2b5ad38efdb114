// The search tree as an icicle on a canvas: the root on top, and each node as wide as its leaves.
// Nodes that share a pixel share one block, and visited blocks are kept on a layer of their own, so
// a frame costs the same however large the tree is.

const GUTTER = 0.22; // of the width, for the nodes on each level
const OLD_JUMPS = 60; // that stay in view
const MARKS = 14; // pixels underneath, for the solutions

class TreeView {
  /** `scale` has the most levels, and the most nodes on a level, of either side. */
  constructor(canvas, trace, scale) {
    Object.assign(this, { canvas, trace, scale, zoom: 1, from: 0, node: 0 });
    this.layer = document.createElement("canvas");
  }

  /** Call when the size, the zoom or the colours have changed. */
  layOut() {
    const { canvas, trace } = this, ratio = devicePixelRatio || 1, style = getComputedStyle(canvas);
    this.colour = Object.fromEntries(["visited", "waiting", "current", "dead", "solution", "ink", "card", "soft", "jump", "on-current", "invalid", "lost"].map((name) => [name, style.getPropertyValue(`--${name}`)]));
    this.font = style.fontFamily;
    this.fontSize = parseFloat(style.fontSize); // it grows with the screen
    [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
    for (const each of [canvas, this.layer]) {
      each.width = Math.max(1, this.width * ratio);
      each.height = Math.max(1, this.height * ratio);
      each.getContext("2d").scale(ratio, ratio);
    }
    this.treeWidth = this.width * (1 - GUTTER) - 8;
    // The levels of the two sides line up, unless that would squash this one.
    const levels = this.scale.levels < 1.4 * trace.levels.length ? this.scale.levels : trace.levels.length;
    this.rowHeight = Math.min(44, (this.height - MARKS) / levels);
    this.unit = (this.treeWidth * this.zoom) / trace.leaves;

    const used = new Set();
    this.blocks = [];
    for (let node = 0; node < trace.size; node++) {
      const [x, y, width] = this.box(node), pixel = Math.floor(y) * 1e5 + Math.floor(x);
      if (width <= 0 || (width < 2 && used.has(pixel))) continue;
      used.add(pixel);
      this.blocks.push(node);
    }
    this.painted = Infinity;
    this.show(this.node);
  }

  box(node) {
    const { trace } = this, start = (trace.left[node] - this.from) * this.unit;
    const x = Math.max(0, start), end = Math.min(this.treeWidth, start + trace.width[node] * this.unit);
    return [x, trace.depth[node] * this.rowHeight, end - x];
  }

  fill(context, node, colour, least = 1) {
    const [x, top, width] = this.box(node), y = Math.round(top);
    const whole = Math.round(top + this.rowHeight) - y - (this.rowHeight > 5 ? 1 : 0);
    const height = this.trace.hasFailed(node) ? Math.ceil(whole * 0.4) : whole; // a stub, for it is no node
    if (width <= 0) return;
    context.fillStyle = colour;
    context.fillRect(width < 3 ? Math.floor(x) : x, y, Math.max(least, width < 3 ? Math.ceil(width) : width - 1), Math.max(1, height));
  }

  paintVisited(context, node) {
    const { trace, colour } = this, [x, y, width] = this.box(node);
    const [tint, sign] = node in trace.invalid ? [colour.invalid, INVALID]
      : node in trace.mistakes ? [colour.lost, !trace.isLoss.has(node) && trace.mistakes[node][0]]
      : trace.isSolution.has(node) ? [colour.solution, "◆"] : trace.isDeadEnd(node) ? [colour.dead, "✕"] : [colour.visited, trace.isComplete.has(node) && "●"];
    this.fill(context, node, tint);
    if (trace.hasFailed(node)) return;
    if (!sign) this.name(context, node, colour.ink);
    if (sign && width > 9 && this.rowHeight > 9) this.write(context, sign, x + width / 2 - 0.5, y + this.rowHeight / 2, colour.card, "center", Math.min(width, this.rowHeight) * 0.75);
  }

  /** A model's node shows its choice, where there is room. */
  name(context, node, colour) {
    const [x, y, width] = this.box(node), size = Math.min(this.fontSize * 0.93, this.rowHeight - 2);
    const text = this.trace.variables && size >= 8 && width > 24 && !this.trace.hasFailed(node) && assignmentAt(this.trace, node)?.replace(" = ", "=");
    if (!text) return;
    context.font = `${size}px ${this.font}`;
    if (context.measureText(text).width + 5 < width) this.write(context, text, x + width / 2, y + this.rowHeight / 2, colour, "center", size);
  }

  write(context, text, x, y, colour, align, size) {
    Object.assign(context, { fillStyle: colour, font: `${size}px ${this.font}`, textAlign: align, textBaseline: "middle" });
    context.fillText(text, x, y);
  }

  show(node) {
    const { trace, blocks, colour } = this, visible = trace.leaves / this.zoom;
    this.node = node;
    if (!blocks) return;
    if (trace.left[node] + trace.width[node] <= this.from || trace.left[node] >= this.from + visible) return this.zoomBy(1);

    const layer = this.layer.getContext("2d"), reached = upTo(blocks, node);
    if (reached < this.painted) {
      layer.clearRect(0, 0, this.width, this.height);
      for (const block of blocks.slice(reached)) {
        this.fill(layer, block, colour.waiting);
        this.name(layer, block, colour.soft);
      }
      this.painted = 0;
    }
    for (; this.painted < reached; this.painted++) this.paintVisited(layer, blocks[this.painted]);

    const context = this.canvas.getContext("2d");
    context.clearRect(0, 0, this.width, this.height);
    context.drawImage(this.layer, 0, 0, this.width, this.height);
    for (const each of trace.path(node)) {
      this.fill(context, each, colour.current, 3);
      this.name(context, each, colour["on-current"]);
    }
    if (trace.firstChild[node] < 0) this.paintVisited(context, node);
    const [x, y, width] = this.box(node);
    Object.assign(context, { strokeStyle: colour.ink, lineWidth: 2 });
    context.strokeRect(Math.max(1, x - 1), Math.max(1, y - 1), Math.max(width, 3) + 1, Math.max(this.rowHeight, 3));
    if (trace.jumpStops) this.markJumps(context, node);
    this.markSolutions(context, node);
    this.markLosses(context);
    this.countLevels(context, node);
  }

  /** An arrow from each dead end up to the choice that it blames: bold now, and thin afterwards. */
  markJumps(context, node) {
    const { trace } = this, reached = upTo(trace.jumpStops, node);
    for (const stop of trace.jumpStops.slice(Math.max(0, reached - OLD_JUMPS), reached)) {
      if (stop !== node && this.unit < 2) continue;
      for (const { from, to } of trace.retreatsAt(stop).filter(({ skipped }) => skipped.length)) {
        const [left, top, width] = this.box(from), middle = this.rowHeight / 2;
        if (width > 0) this.arrow(context, left + width - 1, top + middle, to < 0 ? middle : this.box(to)[1] + middle, stop === node);
      }
    }
  }

  arrow(context, x, from, to, isBold) {
    const head = isBold ? 10 : 5, bulge = head + Math.min(40, 10 + (from - to) / 3);
    const path = new Path2D(`M${x} ${from}C${x + bulge} ${from} ${x + bulge} ${to} ${x + head} ${to}`);
    const tip = new Path2D(`M${x} ${to}l${head} ${-head * 0.6}v${head * 1.2}z`);
    if (isBold) {
      Object.assign(context, { strokeStyle: this.colour.card, lineWidth: 7 }).stroke(path);
      Object.assign(context, { lineWidth: 3 }).stroke(tip);
    }
    Object.assign(context, { strokeStyle: this.colour.jump, fillStyle: this.colour.jump, lineWidth: isBold ? 3.5 : 1.2 });
    context.stroke(path);
    context.fill(tip);
  }

  markSolutions(context, node) {
    const y = this.trace.levels.length * this.rowHeight + MARKS / 2;
    const last = new Map();
    for (const solution of this.trace.solutions) {
      if (solution > node) break;
      const [x, , width] = this.box(solution), isInvalid = solution in this.trace.invalid;
      if (width <= 0 || Math.abs(x - last.get(isInvalid)) < 4) continue;
      last.set(isInvalid, x);
      this.write(context, isInvalid ? INVALID : "◆", Math.max(4, x + width / 2), y, this.colour[isInvalid ? "invalid" : "solution"], "center", 11);
    }
  }

  /** These show from the start, and however narrow their nodes are. */
  markLosses(context) {
    const { isLoss, firstMistake } = this.trace;
    for (const node of new Set(firstMistake ? [...isLoss, firstMistake[0]] : isLoss)) {
      const [x, y, width] = this.box(node), middle = Math.max(7, x + width / 2), top = y + this.rowHeight - 2;
      if (width <= 0) continue;
      const mark = new Path2D(`M${middle - 7} ${top}h14l-7 12z`);
      Object.assign(context, { strokeStyle: this.colour.card, fillStyle: this.colour.lost, lineWidth: 3 }).stroke(mark);
      context.fill(mark);
    }
  }

  countLevels(context, node) {
    const { colour, rowHeight } = this, left = this.width * (1 - GUTTER), size = Math.min(rowHeight * 0.85, this.width / 36);
    const labelled = size >= 8, room = this.width * GUTTER - (labelled ? size * 0.62 * figure(this.scale.widest).length + 4 : 0);
    this.trace.countedLevels.forEach((level, depth) => {
      const y = depth * rowHeight, visited = upTo(level, node);
      for (const [nodes, tint] of [[level.length, colour.waiting], [visited, colour.visited]]) {
        context.fillStyle = tint;
        context.fillRect(left, y, nodes && Math.max(1, (room * nodes) / this.scale.widest), Math.max(1, rowHeight - (labelled ? 1.5 : 0)));
      }
      if (labelled) this.write(context, figure(visited), this.width, y + rowHeight / 2, colour.soft, "right", size);
    });
  }

  /** Zoom, and bring the current node into view. */
  zoomBy(factor) {
    const { trace, node } = this;
    this.zoom = Math.max(1, Math.min(trace.leaves / 4, this.zoom * factor));
    const visible = trace.leaves / this.zoom;
    this.from = Math.max(0, Math.min(trace.leaves - visible, trace.left[node] - visible / 4));
    this.layOut();
  }

  /** The nearest node to a point on its level, if one is close. */
  nodeAt(x, y) {
    let best = null, distance = 6;
    for (const node of x > this.treeWidth ? [] : this.trace.levels[Math.floor(y / this.rowHeight)] ?? []) {
      const [left, , width] = this.box(node), away = Math.max(left - x, x - left - width, 0);
      if (width > 0 && away < distance) [best, distance] = [node, away];
    }
    return best;
  }
}
