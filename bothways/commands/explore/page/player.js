// One clock drives both sides, a node at a time, so that the smaller search visibly ends first.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const traces = data.sides.map((side) => side.toParent && new (side.tries ? ReasonedTrace : Trace)(side));
const allLevels = traces.filter(Boolean).map((trace) => trace.countedLevels);
const scale = {
  levels: Math.max(...allLevels.map((levels) => levels.length)),
  widest: Math.max(...allLevels.flat().map((level) => level.length)),
};
const panes = traces.map((trace) => trace && new Pane(data, trace, scale, goTo));
const watched = panes.filter(Boolean);
const sections = data.sides.map((side, k) => panes[k]?.section ?? factsSection(side));
const lastStep = Math.max(0, ...watched.map((pane) => pane.trace.size - 1));
const SIDE_NAMES = ["left", "right"];
const LINK_DELAY = 320; // ms; Safari allows 100 changes of address in 30 s
const THEME = "bothways-theme";

let step = 0, active = watched[0], playing = null, linkTimer = null;

function goTo(pane, node, made = null) {
  if (!pane || !(node >= 0) || node === null) return;
  active = pane;
  showSide(panes.indexOf(pane));
  pause();
  seek(node, made);
}

/** A small screen has room for one side. */
function showSide(wanted) {
  sections.forEach((section, k) => {
    section.classList.toggle("behind", k !== wanted);
    byId("sides").children[k].setAttribute("aria-pressed", k === wanted);
  });
}

/** A sandboxed frame, such as a notebook's, has no storage and no address of its own. */
function ifAllowed(action) {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    return null;
  }
}

/** `made` is a step inside the active side's node. */
function seek(wanted, made = null) {
  step = Math.max(0, Math.min(lastStep, wanted));
  byId("scrub").value = step;
  for (const pane of watched) {
    pane.show(step, pane === active ? made : null);
    pane.section.classList.toggle("active", pane === active && watched.length > 1);
  }
  linkTimer ??= setTimeout(writeLink, LINK_DELAY);
}

function writeLink() {
  linkTimer = null;
  const inside = active.made === null ? "" : `.${active.made}`;
  ifAllowed(() => history.replaceState(null, "", `#${SIDE_NAMES[panes.indexOf(active)]}=${step + 1}${inside}`));
}

function followLink() {
  const [, side, number, made] = location.hash.match(/^#(left|right)=([1-9]\d*)(?:\.(\d+))?$/) ?? [];
  if (!side && showFirstMistake(panes)) return;
  goTo(panes[SIDE_NAMES.indexOf(side)] ?? active, side ? number - 1 : 0, made ? Number(made) : null);
}

function pause() {
  cancelAnimationFrame(playing);
  playing = null;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (playing) return pause();
  if (step === lastStep) seek(0);
  byId("play").textContent = "Pause";
  let then = performance.now(), owed = 1;
  playing = requestAnimationFrame(function frame(now) {
    owed += (Math.max(0, Math.min(now - then, 200)) / 1000) * byId("speed").value;
    then = now;
    if (owed >= 1) seek(step + Math.floor(owed));
    owed %= 1;
    if (step === lastStep) pause();
    else playing = requestAnimationFrame(frame);
  });
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let chosenTheme = ifAllowed(() => localStorage.getItem(THEME));

function applyTheme() {
  document.documentElement.dataset.theme = chosenTheme ?? (prefersDark.matches ? "dark" : "light");
  for (const pane of watched) pane.tree.layOut();
}

function saving() {
  if (watched.length < 2) return "";
  const [small, large] = watched.map((pane) => pane.trace).sort((a, b) => a.nodes - b.nodes || !!a.cutOff - !!b.cutOff);
  if (small.cutOff) return "A recording was cut off, so the two searches cannot be compared in full.";
  if (small.variables && large.variables && !small.tries !== !large.tries) {
    return "python-constraint's nodes include its failed tries and a textbook search's do not, so the two counts are not compared.";
  }
  const times = large.nodes / small.nodes, atLeast = large.cutOff ? "over " : "";
  if (times === 1 && !large.cutOff) return `Both visit ${counted(small.nodes, "node")}.`;
  const amount = times < 2 ? `${Math.floor(100 - 100 / times)}% fewer` : `${times < 10 ? times.toFixed(1) : figure(Math.floor(times))} times fewer`;
  return `${small.name} visits ${counted(small.nodes, "node")}, against ${atLeast}${figure(large.nodes)} for ${large.name}: ${atLeast}${amount}.`;
}

/** A key follows the active side, unless only the other has what the key looks for. */
const sideWith = (has) => [active, ...watched].find(has) ?? active;

/** Each name without the start that all share, such as a model's name before "@". */
function distinguished(names) {
  const starts = [...names[0].matchAll(/[@:/]/g)].map(({ index }) => names[0].slice(0, index + 1));
  const shared = starts.findLast((start) => names.every((name) => name.startsWith(start))) ?? "";
  return names.map((name) => name.slice(shared.length));
}

const sibling = (direction) => active.jump(active.trace.children(active.trace.parents[active.node]), direction);
const heading = (event) => (event.shiftKey ? -1 : 1);
const seeking = (kind) => (event) => sideWith((pane) => pane.kinds[kind].nodes.length).seekKind(kind, heading(event));
const steppingInside = (direction) => () => sideWith((pane) => pane.trace.tries).stepInside(direction);
const BUTTONS = {
  start: () => goTo(active, 0),
  back: () => goTo(active, Math.max(0, active.node - 1)), // the clock may be far past this side's end
  play: playOrPause,
  forward: () => goTo(active, step + 1),
  end: () => goTo(active, lastStep),
  theme: () => {
    chosenTheme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    ifAllowed(() => localStorage.setItem(THEME, chosenTheme));
    applyTheme();
  },
};
const KEYS = new Map(Object.entries({
  home: BUTTONS.start, arrowleft: BUTTONS.back, " ": BUTTONS.play, arrowright: BUTTONS.forward, end: BUTTONS.end, t: BUTTONS.theme,
  arrowup: () => goTo(active, active.trace.parents[active.node]),
  arrowdown: () => goTo(active, active.trace.firstChild[active.node]),
  "[": () => sibling(-1),
  "]": () => sibling(1),
  s: seeking("solution"), d: seeking("dead-end"), l: seeking("loss"), i: seeking("invalid"), j: seeking("jump"), n: seeking("nogood"),
  "?": () => byId("help").togglePopover(),
  p: (event) => {
    const pane = sideWith(({ trace }) => trace.nogoodUses?.length);
    pane.jump(pane.trace.nogoodUses ?? [], heading(event));
  },
  ",": steppingInside(-1),
  ".": steppingInside(1),
  "+": () => active.tree.zoomBy(3),
  "=": () => active.tree.zoomBy(3),
  "-": () => active.tree.zoomBy(1 / 3),
  1: () => goTo(panes[0], step),
  2: () => goTo(panes[1], step),
}));

function onKey(event) {
  const action = KEYS.get(event.key.toLowerCase()), focused = event.target.tagName;
  const belongsToControl = focused === "SELECT" ? ["ArrowUp", "ArrowDown"].includes(event.key) : focused === "BUTTON" && event.key === " ";
  if (!action || belongsToControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event);
}

document.querySelector("main").append(...sections);
byId("sides").append(...distinguished(data.sides.map(({ name }) => name)).map((name, k) => {
  return Object.assign(element("button", "", name), { onclick: () => (panes[k] ? goTo(panes[k], step) : showSide(k)) });
}));
byId("sides").hidden = sections.length < 2;
byId("faults").append(...faultList(data, panes));
for (const part of document.querySelectorAll(".mistaken")) part.hidden = !traces.some((trace) => trace?.lossStops?.length);
for (const part of document.querySelectorAll(".broken")) part.hidden = !traces.some((trace) => trace?.invalidAt?.length);
byId("saving").textContent = data.objection || saving();
byId("saving").classList.toggle("objection", Boolean(data.objection));
for (const part of document.querySelectorAll(".reasoned")) part.hidden = !traces.some((trace) => trace?.tries);
byId("aside").textContent = data.aside;
byId("help").prepend(document.querySelector(".legend").cloneNode(true));
prefersDark.onchange = applyTheme;
applyTheme();
for (const [id, action] of Object.entries(BUTTONS)) byId(id).onclick = action;
if (active) {
  byId("scrub").max = lastStep;
  byId("scrub").oninput = (event) => goTo(active, Number(event.target.value));
  document.onkeydown = onKey;
  // After a click, Space should play and not press that button again.
  document.addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
  // Likewise, a speed that was chosen by pointing leaves all the arrows to the search.
  let pointed = false;
  for (const type of ["pointerdown", "keydown"]) byId("speed").addEventListener(type, () => (pointed = type === "pointerdown"));
  byId("speed").onchange = ({ target }) => pointed && target.blur();
  window.onhashchange = followLink;
  followLink();
} else {
  for (const part of document.querySelectorAll("nav > :not(#sides)")) part.remove();
  showSide(0);
}
