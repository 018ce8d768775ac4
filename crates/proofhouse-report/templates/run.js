"use strict";
// An agent wrote much of this page's text, so text only ever becomes a text node.

const FILTERS = ["verdict", "severity", "metric", "layer"];
const MOST_PRINTED = 50;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function timeline(rows, texts) {
  const first = ["user", "model"].filter((lane) => rows.some((row) => texts[row[1]] === lane));
  const lanes = [...new Set([...first, ...rows.map((row) => texts[row[1]])])];
  const list = element("ol", "timeline");
  for (const [index, ...positions] of rows) {
    const [lane, label, text, mark] = positions.map((position) => texts[position]);
    const heading = [element("span", "soft", `${index} `), element("span", "soft lane", `${lane} `), label, element("b", "", mark && ` (${mark})`)];
    const passed = Array.from({ length: lanes.indexOf(lane) }, () => element("i"));
    list.append(element("li", mark, ...passed, element("div", "", ...heading, element("pre", "", text))));
  }
  const whole = element("div", "", element("div", "lanes", ...lanes.map((lane) => element("span", "", lane))), list);
  whole.style.setProperty("--lanes", lanes.length);
  return whole;
}

function showTrials(entry, trials, texts, rerun) {
  const body = entry.lastElementChild;
  body.append(element("pre", "rerun", `${rerun} ${entry.querySelector("code").textContent}`));
  const lacking = entry.dataset.trials - trials.length;
  if (lacking > 0) body.append(element("p", "soft", `The page has no room for ${lacking} of its trials. See the run's folder.`));
  if (trials.length === 0) return;
  const choice = element("select", "", ...trials.map(([name]) => new Option(texts[name])));
  choice.ariaLabel = "Trial";
  const onlyPath = Object.assign(element("input"), { type: "checkbox" });
  const [file, place] = [element("code", "soft"), element("div")];
  const draw = () => {
    const [, evidence, rows] = trials[choice.selectedIndex];
    file.textContent = texts[evidence];
    place.replaceChildren(timeline(rows, texts));
    place.querySelector("ol").classList.toggle("only-path", onlyPath.checked);
  };
  choice.onchange = onlyPath.onchange = draw;
  body.append(element("div", "trial", choice, element("label", "", onlyPath, " Only the path"), file), place);
  draw();
}

function prepare(form) {
  const section = form.closest("section");
  const entries = [...section.querySelector(".cases").children];
  const [drawn, searched] = [new Set(), new Map()];
  let data;
  const wordsOf = (entry) => searched.get(entry) ?? searched.set(entry, entry.textContent.toLowerCase()).get(entry);
  const draw = (entry) => {
    if (drawn.has(entry)) return;
    drawn.add(entry);
    wordsOf(entry);
    data ??= JSON.parse(section.querySelector("script").textContent);
    showTrials(entry, data.trials[entries.indexOf(entry)], data.texts, section.dataset.rerun);
  };
  const filter = () => {
    const words = form.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const chosen = FILTERS.map((name) => [name, form[name].value]).filter(([, value]) => value);
    let shown = 0;
    for (const entry of entries) {
      const fits = chosen.every(([name, value]) => entry.dataset[name] === value) && words.every((word) => wordsOf(entry).includes(word));
      entry.hidden = !fits;
      shown += fits;
    }
    form.querySelector("output").textContent = `${shown} of ${entries.length}`;
  };
  const clear = () => {
    form.reset();
    filter();
  };
  for (const name of FILTERS) {
    const values = [...new Set(entries.map((entry) => entry.dataset[name]))].filter(Boolean).sort();
    form[name].append(...values.map((value) => new Option(value.replace("_", " "), value)));
  }
  form.oninput = filter;
  form.onsubmit = (event) => event.preventDefault();
  section.addEventListener("toggle", ({ target }) => target.matches(".case[open]") && draw(target), true);
  section.addEventListener("click", ({ target }) => {
    const link = target.closest("a[data-metric], a[data-layer]");
    if (!link) return;
    form.reset();
    for (const [name, value] of Object.entries(link.dataset)) form[name].value = value;
    filter();
  });
  form.hidden = false;
  filter();
  return { section, form, entries, draw, clear };
}

const runs = [...document.querySelectorAll(".filters")].map(prepare);

function follow(hash) {
  const entry = document.getElementById(hash.slice(1));
  const run = runs.find(({ entries }) => entries.includes(entry));
  if (!run) return;
  if (entry.hidden) run.clear();
  entry.open = true;
  run.draw(entry);
  entry.scrollIntoView();
  entry.firstElementChild.focus({ preventScroll: true });
}

follow(location.hash);
addEventListener("hashchange", () => follow(location.hash));
addEventListener("click", ({ target }) => target.hash && target.hash === location.hash && setTimeout(follow, 0, target.hash));

addEventListener("keydown", (event) => {
  const focused = document.activeElement;
  const inView = ({ section }) => section.getBoundingClientRect().bottom > 0;
  const run = runs.find(({ section }) => section.contains(focused)) ?? runs.find(inView);
  if (!run || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") return run.clear();
  if (focused.matches("input[type=search], select")) return;
  const step = { j: 1, k: -1 }[event.key];
  if (event.key === "/") {
    event.preventDefault();
    run.form.search.focus();
  } else if (step) {
    const shown = run.entries.filter((entry) => !entry.hidden);
    shown[Math.max(0, shown.indexOf(focused.closest(".case")) + step)]?.firstElementChild.focus();
  }
});

addEventListener("beforeprint", () => {
  for (const { entries, draw } of runs) {
    const failed = entries.filter((entry) => entry.dataset.verdict === "failed" && !entry.hidden && !entry.open);
    const opened = failed.slice(0, MOST_PRINTED);
    for (const entry of opened) {
      entry.open = true;
      draw(entry);
    }
    addEventListener("afterprint", () => opened.forEach((entry) => (entry.open = false)), { once: true });
  }
});
