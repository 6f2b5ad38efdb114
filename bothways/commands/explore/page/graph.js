// A small model's constraint graph. A constraint on two variables is a line between them, and one
// on more is a small square with a line to each.

const FEW_VARIABLES = 12, MOST_VARIABLES = 24, MOST_LINES = 90;
const NAME = 19, VALUES = 13, BOX_HEIGHT = 44, ASPECT = 1.45;

/** The graph, or null if it is too large. Helper variables are left out if they would crowd it. */
function graphOf({ variables, constraints }) {
  const among = (keys) => {
    const links = new Map(), inside = new Set(keys);
    for (const { scope, formula } of constraints.filter(({ scope }) => scope.length > 1 && scope.every((key) => inside.has(key)))) {
      const name = String([...scope].sort());
      links.set(name, { scope, formulas: [...(links.get(name)?.formulas ?? []), formula] });
    }
    const lines = [...links.values()].reduce((sum, { scope }) => sum + (scope.length > 2 ? scope.length : 1), 0);
    return keys.length <= MOST_VARIABLES && lines && lines <= MOST_LINES ? { keys, links: [...links.values()] } : null;
  };
  const all = [...variables.keys()], answer = all.filter((key) => variables[key].place !== null);
  const core = among(answer), standsAlone = core && 2 * core.links.length >= answer.length;
  const graph = all.length > FEW_VARIABLES && standsAlone ? core : among(all) ?? core;
  return graph && { ...graph, ...layOutGraph(graph, variables), helpers: all.length - graph.keys.length };
}

/** Beside the puzzle's own picture and the domains, there is room only for a very small graph. */
const crowdsAPicture = ({ keys }, { variables }) => keys.length > 8 || variables.some(({ name }) => name.length > 14);

function layOutGraph({ keys, links }, variables) {
  // Many variables of one family, such as works[0,1], go by their indices alone.
  const families = new Set(keys.map((key) => variables[key].name.match(/^(\w+)\[.*\]$/)?.[1] ?? ""));
  const family = keys.length > 8 && families.size === 1 ? [...families][0] : "";
  const boxes = new Map(keys.map((key) => {
    const { name, values } = variables[key], text = clipped(name.slice(family.length));
    return [key, { text, width: 12 + 0.62 * Math.max(NAME * Math.max(3, text.length), VALUES * valuesText(variables[key], values).length), height: BOX_HEIGHT }];
  }));
  const points = [...boxes.values()], lines = [];
  for (const link of links) {
    const ends = link.scope.map((key) => boxes.get(key));
    if (ends.length > 2) points.push(link.hub = { width: 12, height: 12 });
    lines.push(...(link.lines = link.hub ? ends.map((end) => [link.hub, end]) : [ends]));
  }
  const apart = distances(points, lines);
  const best = span(12).map((seed) => relaxed(apart, seed)).reduce((a, b) => (b.stress < a.stress - 1e-6 ? b : a));
  const area = 2.9 * points.reduce((sum, { width, height }) => sum + (width + 8) * (height + 8), 0);
  const width = Math.max(260, Math.sqrt(area * ASPECT)), height = width / ASPECT;
  fit(points, best.at, best.at.filter((_, k) => apart[k].includes(1)), width, height);
  for (const link of links) link.paths = link.lines.map((ends) => pathBetween(ends, [...boxes.values()]));
  return { boxes, width, height, family };
}

/** The lines between each two points on a shortest path. Separate parts are kept fairly near. */
function distances(points, lines) {
  const apart = points.map((a) => points.map((b) => (a === b ? 0 : Infinity))), all = span(points.length);
  for (const [a, b] of lines.map((ends) => ends.map((end) => points.indexOf(end)))) apart[a][b] = apart[b][a] = 1;
  for (const k of all) for (const a of all) for (const b of all) apart[a][b] = Math.min(apart[a][b], apart[a][k] + apart[k][b]);
  const far = Math.max(2, 0.7 * Math.max(...apart.flat().filter(Number.isFinite)));
  return apart.map((row) => row.map((steps) => (Number.isFinite(steps) ? steps : far)));
}

/** Stress majorisation: move each point to where its distances to the others are nearest to right. */
function relaxed(apart, seed) {
  const at = apart.map((_, k) => [Math.sin((k + 1) * (seed + 1.3) * 12.9), Math.cos((k + 2) * (seed + 1.7) * 7.3)]);
  let stress = 0;
  for (let round = 0; round < 80; round++) {
    stress = 0;
    at.forEach(([x, y], a) => {
      let sumX = 0, sumY = 0, weights = 0;
      at.forEach(([u, v], b) => {
        if (a === b) return;
        const wanted = apart[a][b], weight = wanted ** -2, actual = Math.hypot(x - u, y - v) || 1e-6;
        sumX += weight * (u + (wanted * (x - u)) / actual);
        sumY += weight * (v + (wanted * (y - v)) / actual);
        weights += weight;
        stress += weight * (actual - wanted) ** 2;
      });
      at[a] = [sumX / weights, sumY / weights];
    });
  }
  return { at, stress };
}

/** Lay the joined points on their long side, stretch it to the frame, and part the boxes that overlap. */
function fit(points, at, joined, width, height) {
  const mean = (of) => joined.reduce((sum, point) => sum + of(point), 0) / joined.length;
  const [cx, cy] = [mean(([x]) => x), mean(([, y]) => y)];
  const angle = Math.atan2(2 * mean(([x, y]) => (x - cx) * (y - cy)), mean(([x, y]) => (x - cx) ** 2 - (y - cy) ** 2)) / 2;
  const turned = at.map(([x, y]) => [x * Math.cos(angle) + y * Math.sin(angle), y * Math.cos(angle) - x * Math.sin(angle)]);
  const axes = [["x", "width", width], ["y", "height", height]];
  axes.forEach(([axis, side, room], k) => {
    const along = turned.map((point) => point[k]), low = Math.min(...along), range = Math.max(...along) - low;
    const margin = Math.max(...points.map((point) => point[side])) / 2 + 3;
    points.forEach((point, n) => { point[axis] = margin + (room - 2 * margin) * (range > 0.1 ? (along[n] - low) / range : 0.5); });
  });
  for (let round = 0; round < 60; round++) {
    for (const a of points) {
      for (const b of points) {
        const depths = axes.map(([axis, side]) => (a[side] + b[side]) / 2 + 10 - Math.abs(a[axis] - b[axis]));
        if (a === b || Math.min(...depths) <= 0) continue;
        const [axis, side, room] = axes[depths[0] < depths[1] ? 0 : 1];
        const moved = a[axis] + (Math.sign(a[axis] - b[axis]) || 1) * Math.min(...depths) / 2;
        a[axis] = Math.max(a[side] / 2 + 3, Math.min(room - a[side] / 2 - 3, moved));
      }
    }
  }
}

/** A straight line, unless it has to bend round a box, which it would otherwise seem to join. */
function pathBetween([a, b], boxes) {
  const length = Math.hypot(b.x - a.x, b.y - a.y) || 1, others = boxes.filter((box) => box !== a && box !== b);
  const control = (bend) => ({ x: (a.x + b.x) / 2 + (bend * (a.y - b.y)) / length, y: (a.y + b.y) / 2 + (bend * (b.x - a.x)) / length });
  const isClear = (c) => span(19).map((k) => (k + 1) / 20).every((t) => {
    const [x, y] = ["x", "y"].map((axis) => (1 - t) ** 2 * a[axis] + 2 * t * (1 - t) * c[axis] + t ** 2 * b[axis]);
    return others.every((box) => Math.abs(x - box.x) > box.width / 2 + 1 || Math.abs(y - box.y) > box.height / 2 + 1);
  });
  const { x, y } = [0, 25, -25, 50, -50, 70, -70, 85, -85, 100, -100].map(control).find(isClear) ?? control(0);
  return `M${a.x} ${a.y}Q${x} ${y} ${b.x} ${b.y}`;
}

const clipped = (name) => (name.length > 16 ? `${name.slice(0, 7)}…${name.slice(-8)}` : name);

function valuesText(variable, value) {
  const word = (each) => clipped(worded(variable, each));
  if (!isDomain(value)) return `= ${word(value)}`;
  return value.length > 4 ? `${value.length} left` : value.map(word).join(" ") || "none";
}

function drawGraph(graph, trace, view) {
  const svg = shape("svg", { viewBox: `0 0 ${graph.width} ${graph.height}` }), { scope } = view;
  // The constraint at work may be one pair of an all-different, so take the smallest that holds it.
  const holders = graph.links.filter((link) => scope.length > 1 && view.isConstraint && scope.every((key) => link.scope.includes(key)));
  const atWork = holders.sort((a, b) => a.scope.length - b.scope.length)[0], ends = scope.map((key) => graph.boxes.get(key));
  const stress = view.clash.length ? "at-work clash" : "at-work";
  for (const link of graph.links) {
    const group = shape("g", { class: "link" }), { hub } = link;
    group.append(shape("title", {}, link.formulas.join("\n")));
    group.append(...link.lines.map(([, end], k) => shape("path", { d: link.paths[k], class: link === atWork && ends.includes(end) ? stress : "" })));
    if (hub) group.append(shape("rect", { x: hub.x - 6, y: hub.y - 6, width: 12, height: 12, class: link === atWork ? stress : "" }));
    svg.append(group);
  }
  for (const variable of view.state.filter(({ key }) => graph.boxes.has(key))) {
    const { x, y, width, height, text } = graph.boxes.get(variable.key), { name } = trace.variables[variable.key];
    const group = shape("g", { class: `vertex ${standing(view, variable)}` });
    group.append(
      shape("title", {}, name),
      shape("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 10 }),
      label(x, y - 8, NAME, "name", text),
      label(x, y + 11, VALUES, "values", valuesText(trace.variables[variable.key], variable.value)),
    );
    svg.append(group);
  }
  const caption = `Constraint graph${graph.family && ` of ${graph.family}[…]`}${graph.helpers ? `, without ${counted(graph.helpers, "helper variable")}` : ""}`;
  return [svg, element("figcaption", "", caption)];
}
