// Draw a scene as SVG, or a backtracker's state as plain labelled boxes. All text goes in as text nodes.

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

// Browsers round very small font sizes, so text is set large and scaled down.
const label = (x, y, size, className, text) => shape("text", { transform: `translate(${x} ${y}) scale(${size / 20})`, "font-size": 20, class: className }, text);

const MOST_SPARSE = 64; // squares; a picture with more needs more height
const FIGURES = {
  box: ({ at: [x, y, width, height] }, classes) => shape("rect", { x, y, width, height, class: classes }),
  line: ({ at: [x1, y1, x2, y2] }, classes) => shape("line", { x1, y1, x2, y2, class: classes }),
  disc: ({ at: [cx, cy, r] }, classes) => shape("circle", { cx, cy, r, class: classes }),
  outline: ({ at: [x, y], words }, classes) => shape("path", { d: words, transform: `translate(${x} ${y})`, class: classes }),
  text: ({ at: [x, y, size, room], words }, classes) => words && label(x, y, room ? Math.min(size, room / (0.7 * words.length)) : size, classes, words),
};

const centre = ({ kind, at: [x, y, width, height] }) => (kind === "box" ? [x + width / 2, y + height / 2] : [x, y]);

function holds({ kind, at: [x, y, width, height] }, [u, v]) {
  return kind === "disc" ? Math.hypot(u - x, v - y) <= width : u >= x && u < x + width && v >= y && v < y + height;
}

const spotAt = (scene, point) => point && scene.spots.findLast((spot) => holds(spot, point));
const speakersIn = (scene, spot) => scene.shapes.filter((each) => each.kind === "text" && each.says && holds(spot, centre(each)));

/** The centre of the nearest spot in this direction, or of the first one. */
function nextSpot(scene, point, [across, down]) {
  if (!point) return scene.spots.length ? centre(scene.spots[0]) : null;
  const ahead = ([x, y]) => (x - point[0]) * across + (y - point[1]) * down;
  const cost = ([x, y]) => ahead([x, y]) + 3 * Math.abs((x - point[0]) * down + (y - point[1]) * across);
  return scene.spots.map(centre).filter((each) => ahead(each) > 0.01).sort((a, b) => cost(a) - cost(b))[0] ?? point;
}

/** `cursor` is the point that is being asked about, if any. */
function drawScene(scene, cursor) {
  const svg = shape("svg", { viewBox: scene.frame.join(" "), class: scene.spots.length > MOST_SPARSE ? "picture dense" : "picture" }), spot = spotAt(scene, cursor);
  const asked = spot ? speakersIn(scene, spot).filter(({ source }) => source).map(({ source }) => ({ kind: "line", at: [...source, ...centre(spot)], style: "new dashed" })) : [];
  for (const each of [...scene.shapes, ...asked, ...(spot ? [{ ...spot, style: "new hollow" }] : [])]) {
    const figure = FIGURES[each.kind]?.(each, each.style.split(" ").filter(Boolean).map((word) => `is-${word}`).join(" "));
    if (figure) svg.append(figure);
  }
  return svg;
}

/** What the scene says about a point. */
function answerAt(scene, point) {
  const spot = spotAt(scene, point);
  return spot ? [spot, ...speakersIn(scene, spot).sort((a, b) => a.at[1] - b.at[1] || a.at[0] - b.at[0])].map(({ says }) => says).join(" ") : "";
}

const written = (value) => (Array.isArray(value) ? `(${value.map(written).join(", ")})` : String(value));

function drawPlain(trace, node) {
  const box = (className, name, ...content) => element("div", className, element("small", "", name), ...content);
  const state = trace.state(node), depth = trace.depth[node];
  const boxes = state.map(({ key, value, step }) => box(depth > 0 && step === depth ? "fresh" : "", written(key), written(value)));
  const next = trace.children(node).flatMap((child) => trace.changesAt(child).slice(0, 1));
  if (next.length) boxes.push(box("undecided", "tried next", next.slice(0, 12).map((entry) => written(entry[1])).join(" · ") + (next.length > 12 ? " …" : "")));
  return element("div", "plain", ...boxes, element("pre", "", trace.pictures[node] ?? ""));
}
