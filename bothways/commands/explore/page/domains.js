// Any model's variables, each with the values that it has left and those that it has lost.

const MOST_ROWS = 150, MOST_SINGLES = 12, MOST_CHIPS = 40; // rows, values that are listed one by one, and runs

const stretch = (low, high) => (low === high ? `${low}` : `${low}…${high}`);

/** A value as the user wrote it. The solver has only a number for one such as "red". */
const worded = ({ labels }, value) => labels?.[value] ?? `${value}`;
const equation = (variable, value, space = " ") => [variable.name, "=", worded(variable, value)].join(space);

/** Each first value of a variable, with its loss if it has gone. Long domains are cut into runs. */
function fatesOf({ values, labels }, { history }) {
  const kept = history.map(({ value }) => new Set(isDomain(value) ? value : [value])), fates = [];
  for (const value of values) {
    const loss = history[kept.findIndex((set) => !set.has(value))], last = fates.at(-1);
    if (!labels && values.length > MOST_SINGLES && last && last.loss === loss && last.high === value - 1) last.high = value;
    else fates.push({ low: value, high: value, loss });
  }
  return fates;
}

/** `view` is what the pane shows: a node, its state, and the constraint at work if there is one. */
function drawDomains(trace, view, tell) {
  const { node, state, scope } = view;
  const isFresh = ({ history }) => history.at(-1).node === node;
  const urgency = (each) => 4 * scope.includes(each.key) + 2 * isFresh(each) + (each.value !== 0 && String(each.value) !== "0");
  const shown = state.length > MOST_ROWS ? [...state].sort((a, b) => urgency(b) - urgency(a)).slice(0, MOST_ROWS) : [...state];
  const rows = shown.sort((a, b) => a.key - b.key).map((variable) => {
    const stated = trace.variables[variable.key], { name } = stated, fates = fatesOf(stated, variable);
    const chips = fates.slice(0, MOST_CHIPS).map(({ low, high, loss }) => {
      const text = low === high ? worded(stated, low) : stretch(low, high), passedOver = loss && !isDomain(loss.value);
      const kind = passedOver ? "unchosen" : loss ? (loss.node === node ? "gone just" : "gone") : isDomain(variable.value) ? "left" : "chosen";
      const chip = element("span", kind, text);
      chip.onpointerenter = chip.onpointerdown = () => tell(loss ? `${name} cannot be ${text}: ${whyLost(trace, loss)}.` : "");
      return chip;
    });
    if (fates.length > chips.length) chips.push(element("span", "unchosen", "…"));
    const row = element("div", `variable ${standing(view, variable)}`, element("b", "", name), element("div", "", ...chips));
    row.dataset.key = variable.key;
    return row;
  });
  const more = state.length - rows.length;
  return more ? [...rows, element("p", "", `and ${counted(more, "more variable")}`)] : rows;
}

/** The classes that say what part a variable plays in this view. */
function standing({ choice, scope, clash }, { key, value }) {
  const classes = { assigned: !isDomain(value), latest: key === choice, involved: scope.includes(key), clash: clash.includes(key) };
  return Object.keys(classes).filter((name) => classes[name]).join(" ");
}
