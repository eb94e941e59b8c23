"use strict";
// Text reaches the page only through append(), never as markup.

const PAGE_SIZE = 50;
const CRITERIA = ["faithfulness", "completeness", "transparency", "relevance"];
const SEARCHED = ["id", "question", "reference", "answer", "reason", "error", "justification"];
const TONES = { correct: "good", yes: "good", grounded: "good", wrong: "bad", no: "bad", "not grounded": "bad", error: "warn", pending: "warn" };

const byId = (id) => document.getElementById(id);
const { entries, texts } = JSON.parse(byId("records").textContent);
const records = entries.map(({ calls, ...fields }) => ({
  ...Object.fromEntries(Object.entries(fields).map(([key, index]) => [key, texts[index]])),
  calls: calls.map((call) => call.map((index) => texts[index])),
}));

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const badge = (value, text = value) => element("span", `badge ${TONES[value] ?? ""}`, text);
const isJudged = (record) => record.outcome === "correct" || record.outcome === "wrong";

function passage(title, text) {
  return text ? element("div", "", element("h3", "", title), element("div", "passage", text)) : "";
}

function traceOf(calls) {
  const steps = calls.map(([tool, given, result, failed]) =>
    element("li", "", element("b", "", tool), " ", failed === "true" ? badge("no", "failed") : "",
      element("pre", "", given), element("pre", "result", result)));
  return steps.length ? element("div", "", element("h3", "", "Trace"), element("ol", "trace", ...steps)) : "";
}

function detailOf(record) {
  const grades = isJudged(record) ? CRITERIA.map((name) => badge(record[name], `${name}: ${record[name]}`)) : [];
  const facts = ["category", "project", "steps", "input_tokens", "output_tokens", "seconds", "judge"]
    .filter((key) => record[key])
    .map((key) => `${key.replace("_", " ")}: ${record[key]}`);
  return element("div", "detail",
    element("div", "grades", ...grades, record.grounding && badge(record.grounding), element("span", "faint", facts.join(" · "))),
    passage("Question", record.question),
    element("div", "pair", passage("Answer", record.answer), passage("Reason for abstaining", record.reason),
      passage("Error", record.error), passage("Reference", record.reference)),
    passage("The judge's reason", record.justification),
    passage("Without evidence", record.unsupported),
    passage("Cited", record.citations),
    traceOf(record.calls));
}

function rowOf(record) {
  const summary = element("summary", "", badge(record.outcome), element("span", "id", record.id),
    element("span", "question", record.question), element("span", "faint", record.cell));
  const row = element("details", "", summary);
  row.addEventListener("toggle", () => row.append(detailOf(record)), { once: true });
  return row;
}

// Adds a menu of the values that the records have, if there is a choice, and returns its test.
function addFilter(name, valuesOf) {
  const values = [...new Set(records.flatMap(valuesOf))].sort(new Intl.Collator("en", { numeric: true }).compare);
  if (records.every((record) => valuesOf(record).length === values.length)) return () => true;
  const menu = element("select", "", ...["All", ...values].map((value) => element("option", "", value)));
  menu.id = `filter-${name.toLowerCase()}`;
  byId("filters").append(element("label", "", name, menu));
  return (record) => menu.selectedIndex === 0 || valuesOf(record).includes(values[menu.selectedIndex - 1]);
}

const field = (key) => (record) => (record[key] ? [record[key]] : []);
const filters = [
  addFilter("Cell", field("cell")),
  addFilter("Category", field("category")),
  addFilter("Project", field("project")),
  addFilter("Outcome", field("outcome")),
  addFilter("Failed", (record) => (isJudged(record) ? CRITERIA.filter((name) => record[name] !== "yes") : [])),
  addFilter("Grounding", field("grounding")),
];

function holds(record, words) {
  return words.every((word) => (record.searched ??= SEARCHED.map((key) => record[key]).join("\n").toLowerCase()).includes(word));
}

let matching = records;
let first = 0;

function showFrom(position) {
  first = position;
  const page = matching.slice(first, first + PAGE_SIZE);
  byId("list").replaceChildren(...page.map(rowOf));
  byId("shown").textContent = page.length ? `${first + 1} to ${first + page.length} of ${matching.length}` : "Nothing matches.";
  byId("previous").disabled = first === 0;
  byId("next").disabled = first + PAGE_SIZE >= matching.length;
}

function applyFilters() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  matching = records.filter((record) => filters.every((passes) => passes(record)) && holds(record, words));
  showFrom(0);
}

byId("filters").addEventListener("input", applyFilters);
byId("previous").addEventListener("click", () => showFrom(first - PAGE_SIZE));
byId("next").addEventListener("click", () => showFrom(first + PAGE_SIZE));
applyFilters();
