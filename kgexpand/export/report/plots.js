"use strict";

// Strings among the children become text nodes, so a name can never become markup.
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(child => child || child === 0));
  return element;
}
const el = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const shape = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const whole = new Intl.NumberFormat("en").format;
const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;
const percent = share => `${Math.round(100 * share)}%`;
const quantile = (sorted, share) => sorted[Math.round(share * (sorted.length - 1))];

const FRAME = { left: 34, right: 240, top: 6, bottom: 112 };

// Axes for `slots` values side by side. Returns the drawing, and the functions that place things in it.
function axes(slots, highest, format, labels, least = 1) {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(highest / 4, least)));
  const step = magnitude * [1, 2, 5, 10].find(factor => 4 * factor * magnitude >= highest);
  const steps = Math.max(1, Math.ceil(highest / step));
  const width = (FRAME.right - FRAME.left) / slots;
  const x = slot => FRAME.left + width * (slot + 0.5);
  const y = value => FRAME.bottom - ((FRAME.bottom - FRAME.top) * value) / (steps * step);
  const svg = shape("svg", { viewBox: "0 0 246 130", role: "img" });
  for (let at = 0; at <= steps; at++) {
    const level = y(at * step);
    svg.append(
      shape("line", { class: "grid", x1: FRAME.left, x2: FRAME.right, y1: level, y2: level }),
      shape("text", { x: FRAME.left - 5, y: level + 3, "text-anchor": "end" }, format(at * step)));
  }
  for (const [slot, label] of labels) svg.append(shape("text", { x: x(slot), y: 126, "text-anchor": "middle" }, label));
  return { svg, x, y, width };
}

// Each stack is { title, parts }, where parts maps a kind of entry to a count.
function bars(stacks, labels) {
  const totals = stacks.map(({ parts }) => Object.values(parts).reduce((sum, count) => sum + count));
  const { svg, x, y, width } = axes(stacks.length, Math.max(...totals), brief, labels);
  const thickness = Math.min(0.8 * width, 30);
  stacks.forEach(({ title, parts }, slot) => {
    let below = 0;
    for (const [kind, count] of Object.entries(parts).filter(([, count]) => count)) {
      const box = { x: x(slot) - thickness / 2, width: thickness, y: y(below + count), height: y(0) - y(count) };
      svg.append(shape("rect", { class: kind, ...box }, shape("title", {}, `${title}: ${whole(count)} ${kind}`)));
      below += count;
    }
  });
  return svg;
}

const iterationsOf = entries =>
  [...new Set(entries.filter(each => each.kind === "learned").map(each => each.iteration))].sort((a, b) => a - b);
const nameOf = iteration => (iteration ? `iteration ${iteration}` : "learned");

function iterationLabels(iterations) {
  const every = Math.ceil(iterations.length / 6);
  const labels = iterations.map((iteration, at) => [at + 1, iteration ? `${iteration}` : "learned"]);
  return [[0, "start"], ...labels.filter(([slot]) => slot % every === 0)];
}

function growthPlot(entries) {
  const iterations = iterationsOf(entries);
  const count = test => entries.reduce((sum, each) => sum + test(each), 0);
  const stated = count(each => each.kind === "stated");
  const stacks = iterations.map(iteration => ({
    title: nameOf(iteration),
    parts: { stated, learned: count(each => each.kind === "learned" && each.iteration <= iteration) },
  }));
  return bars([{ title: "start", parts: { stated } }, ...stacks], iterationLabels(iterations));
}

function scorePlot(entries) {
  const BINS = 20;
  const scored = entries.filter(each => each.scored);
  const highest = Math.ceil(scored.reduce((most, each) => Math.max(most, each.score), 1));
  const edge = bin => `${+((highest * bin) / BINS).toFixed(2)}`;
  const stacks = Array.from({ length: BINS }, (_, bin) =>
    ({ title: `${edge(bin)} to ${edge(bin + 1)}`, parts: { learned: 0, proposed: 0 } }));
  for (const { score, kind } of scored) {
    stacks[Math.max(0, Math.min(BINS - 1, Math.floor((BINS * score) / highest)))].parts[kind]++;
  }
  return bars(stacks, [0, 5, 10, 15, 20].map(bin => [bin - 0.5, edge(bin)]));
}

function driftPlot(entries) {
  const known = entries.filter(each => each.likeness !== null);
  const iterations = iterationsOf(known);
  if (!iterations.length) return el("p", { class: "quiet" }, "Not measured: it takes an expansion, and two seeds used alike in the text.");
  const points = [
    ["seeds", "stated", () => true],
    ...iterations.map(iteration => [nameOf(iteration), "learned", each => each.iteration === iteration]),
    ["proposals", "proposed", () => true],
  ].flatMap(([title, kind, test], slot) => {
    const values = Float64Array.from(known.filter(each => each.kind === kind && test(each)), each => each.likeness).sort();
    const [low, median, high] = [0.25, 0.5, 0.75].map(share => quantile(values, share));
    return values.length ? [{ title, kind, slot, low, median, high }] : [];
  });
  const last = points.at(-1);
  const labels = [...iterationLabels(iterations), ...(last.kind === "proposed" ? [[last.slot, "next"]] : [])];
  const { svg, x, y } = axes(last.slot + 1, Math.max(1, ...points.map(each => each.high)), percent, labels, 0.1);
  const line = field => points.map(point => `${x(point.slot)},${y(Math.max(0, point[field]))}`);
  svg.append(
    shape("polygon", { class: "band", points: [...line("high"), ...line("low").reverse()].join(" ") }),
    shape("polyline", { class: "trend", points: line("median").join(" ") }),
    ...points.map(({ title, kind, slot, median }) =>
      shape("circle", { class: kind, cx: x(slot), cy: y(Math.max(0, median)), r: 3.5 }, shape("title", {}, `${title}: ${percent(median)}`))));
  return svg;
}

function plots(entries) {
  if (!entries.some(each => each.scored)) return [];
  return [
    ["Growth", "Members after each iteration", growthPlot],
    ["Scores", "Learned and proposed, by score", scorePlot],
    ["Drift", "Likeness to the seeds, by iteration", driftPlot],
  ].map(([title, caption, plot]) =>
    el("figure", {}, el("figcaption", {}, el("h3", {}, title), el("p", { class: "quiet" }, caption)), plot(entries)));
}
