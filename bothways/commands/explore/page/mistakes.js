// Where a solver goes wrong. Python has worked out every fact, and this only shows them.

const LOST = "▼", INVALID = "!";

/** The kind of node, a headline and a sentence, if the solver makes a mistake at this node. */
function mistakeAt(trace, node) {
  if (node in trace.invalid) return invalidStory(trace.invalid[node]);
  const [sign, headline, words] = trace.mistakes[node] ?? [];
  return headline && ["lost", `${sign} ${headline}`, words];
}

/** Go to the first mistake of the first side that has one. False if there is none. */
function showFirstMistake(panes) {
  const pane = panes.find((each) => each?.trace.firstMistake);
  pane?.go(pane, ...pane.trace.firstMistake);
  return Boolean(pane);
}

function invalidStory(broken) {
  return ["invalid", "An invalid solution", `The solver reports it, but ${broken}.`];
}

/** The charges against the solvers, and buttons that go to the first mistake and to each lost solution. */
function faultList(data, panes) {
  const several = data.sides.filter(({ blamed }) => blamed).length > 1;
  const button = (text, title, onclick) => Object.assign(element("button", "", `${LOST} ${text}`), { onclick, title });
  const lists = data.sides.map(({ name, lost, lostInFull, firstMistake }, k) => {
    const first = firstMistake ? [button(`First mistake${several ? ` of ${name}` : ""}`, "Go to the first step that is seen to go wrong", () => showFirstMistake([panes[k]]))] : [];
    const items = lost.map(({ text, node }) => (node === null ? element("code", "", text) : button(text, "Go to the node at which it is lost", () => panes[k].go(panes[k], node))));
    const where = lost.some(({ node }) => node !== null) ? "Choose one to see where" : "The recording does not show where";
    const heading = `${lostInFull ? "Lost" : `The first ${lost.length} lost`}${several ? ` by ${name}` : ""}. ${where}:`;
    const parts = [...first, ...(lost.length ? [element("span", "", heading), element("div", "", ...items)] : [])];
    return parts.length ? [element("div", "losses", ...parts)] : [];
  });
  return [...data.charges.map((charge) => element("p", "", charge)), ...lists.flat()];
}
