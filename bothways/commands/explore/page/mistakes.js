// Where a solver goes wrong. Python has worked out every fact, and this only shows them.

const LOST = "▼", INVALID = "!";

/** The kind of node, a headline and a sentence, if the solver makes a mistake at this node. */
function mistakeAt(trace, node) {
  if (node in trace.invalid) return invalidStory(trace.invalid[node]);
  const [headline, words] = trace.mistakes[node] ?? [];
  return headline && ["lost", `${trace.isLoss.has(node) ? LOST : "▽"} ${headline}`, words];
}

function invalidStory(broken) {
  return ["invalid", "An invalid solution", `The solver reports it, but ${broken}.`];
}

/** The charges against the solvers, and a button for each lost solution that goes to its node. */
function faultList(data, panes) {
  const several = data.sides.filter(({ blamed }) => blamed).length > 1;
  const lists = data.sides.map(({ name, lost, lostInFull }, k) => {
    const items = lost.map(({ text, node }) => {
      if (node === null) return element("code", "", text);
      return Object.assign(element("button", "", `${LOST} ${text}`), { onclick: () => panes[k].go(panes[k], node), title: "Go to the node at which it is lost" });
    });
    const where = lost.some(({ node }) => node !== null) ? "Choose one to see where" : "The recording does not show where";
    return lost.length ? [element("div", "losses", element("span", "", `${lostInFull ? "Lost" : `The first ${lost.length} lost`}${several ? ` by ${name}` : ""}. ${where}:`), element("div", "", ...items))] : [];
  });
  return [...data.charges.map((charge) => element("p", "", charge)), ...lists.flat()];
}
