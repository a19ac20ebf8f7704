// The page holds all of its content. This script shows the part that the address names, and searches and sorts.
// It never builds markup from text.
"use strict";

const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const isVisible = (element) => element.getClientRects().length > 0;
const search = byId("search");
let screen, pane;

// Navigation

function show(moveFocus) {
  const target = byId(location.hash.slice(1))?.closest(".screen *") ?? document.querySelector(".pane");
  if (pane) pane.hidden = screen.hidden = true;
  screen = target.closest(".screen");
  pane = target.closest(".pane") ?? screen.querySelector(".pane");
  pane.hidden = screen.hidden = false;
  screen.classList.toggle("listing-topics", target.matches(".side"));
  document.title = `${pane.querySelector("h1").textContent} · Memory`;
  search.placeholder = screen.matches(".store") ? "Search this store" : "Search all stores";
  filter();

  screen.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const entry = screen.querySelector(`.entries a[href="#${pane.id}"]`);
  entry?.setAttribute("aria-current", "page");
  entry?.scrollIntoView({ block: "nearest" });

  const isLine = target.matches(".line");
  if (isLine) {
    target.tabIndex = -1;
    target.scrollIntoView({ block: "center" });
  } else {
    scrollTo(0, 0);
  }
  if (moveFocus) (isLine ? target : pane.querySelector("h1")).focus({ preventScroll: true });
}

// Searching

// fold ignores case and accents. It keeps the length, so an offset in the result is also one in the text.
const fold = (text) => text.replace(/[\u00c0-\u024f\u1e00-\u1eff]/g, (letter) => letter.normalize("NFD")[0]).toLowerCase();
const searchTerms = () => fold(search.value.normalize()).split(/\s+/).filter(Boolean);
const texts = new Map();

// textOf returns the searchable text of the pane to which an entry leads.
function textOf(entry) {
  if (!texts.has(entry)) {
    const parts = all("[data-searched]", byId(entry.hash.slice(1)));
    const text = parts.map((part) => part.textContent).join(" · ").replace(/\s+/g, " ").normalize();
    texts.set(entry, { text, folded: fold(text) });
  }
  return texts.get(entry);
}

// filterEntry hides an entry unless its pane has every term, and shows the words around the first term.
function filterEntry(entry, terms) {
  const snippet = entry.querySelector(".snippet");
  snippet.replaceChildren();
  entry.parentElement.hidden = !terms.every((term) => textOf(entry).folded.includes(term));
  if (entry.parentElement.hidden || terms.length === 0) return;

  const { text, folded } = textOf(entry);
  const afterTitle = entry.querySelector("b").textContent.length;
  const start = folded.indexOf(terms[0], afterTitle);
  if (start < 0) return;
  const end = start + terms[0].length;
  const before = text.slice(Math.max(0, start - 30), start).replace(/^\S* (· )?/, "");
  const after = text.slice(end, end + 160).replace(/ \S*$/, "…");
  snippet.append("…" + before, element("mark", text.slice(start, end)), after);
}

// filterStore returns the entries of a store that match.
function filterStore(store, terms) {
  const entries = all(".entries a", store);
  const query = terms.join(" ");
  if (query !== (store.dataset.query ?? "")) entries.forEach((entry) => filterEntry(entry, terms));
  store.dataset.query = query;
  const matches = entries.filter((entry) => !entry.parentElement.hidden);
  const tally = store.querySelector(".tally");
  tally.textContent = query ? countOfMatches(matches.length) : tally.dataset.all;
  return matches;
}

// filterHome lists the matches of all stores in place of the table of stores.
function filterHome(terms) {
  const maxPerStore = 50;
  const results = byId("results");
  results.replaceChildren();
  results.hidden = terms.length === 0;
  byId("stores").hidden = terms.length > 0;
  let total = 0;
  for (const store of terms.length > 0 ? all(".store") : []) {
    const matches = filterStore(store, terms);
    if (matches.length === 0) continue;
    total += matches.length;
    const shown = matches.length > maxPerStore ? `, the first ${maxPerStore} shown` : "";
    const heading = element("h2", `${store.getAttribute("aria-label")}: ${countOfMatches(matches.length)}${shown}`, "section");
    const list = element("ul", "", "entries");
    list.append(...matches.slice(0, maxPerStore).map((entry) => entry.parentElement.cloneNode(true)));
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    results.append(heading, list);
  }
  if (total === 0) results.append(element("p", "Nothing matches.", "quiet"));
  return total;
}

function filter() {
  const terms = searchTerms();
  const total = screen.matches(".store") ? filterStore(screen, terms).length : filterHome(terms);
  byId("status").textContent = terms.length > 0 ? countOfMatches(total) : "";
  highlight(terms);
}

// highlight marks the terms in the open pane, in browsers that can do so without changing the document.
function highlight(terms) {
  if (!CSS.highlights) return;
  const marks = new Highlight();
  for (const part of terms.length > 0 ? all("[data-searched]", pane) : []) {
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const folded = fold(node.data);
      for (const term of terms) {
        for (let at = folded.indexOf(term); at >= 0; at = folded.indexOf(term, at + term.length)) {
          marks.add(new StaticRange({ startContainer: node, startOffset: at, endContainer: node, endOffset: at + term.length }));
        }
      }
    }
  }
  CSS.highlights.set("match", marks);
}

function countOfMatches(count) {
  return count === 1 ? "1 match" : `${count.toLocaleString("en")} matches`;
}

function element(tag, textContent, className = "") {
  return Object.assign(document.createElement(tag), { textContent, className });
}

// Sorting. An option's value names a data attribute of the entries, with "-" before it for descending order.

function sort(select) {
  const list = select.closest(".side").querySelector(".topics");
  const key = select.value.replace("-", "");
  const sign = select.value.startsWith("-") ? -1 : 1;
  const compare = (a, b) => sign * (a.dataset[key] - b.dataset[key]) || a.dataset.order - b.dataset.order;
  list.append(...[...list.children].sort(compare));
}

// Keyboard and mouse

const visibleEntries = () => all(".entries a, .stores a", screen).filter(isVisible);

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.target.matches("select")) return;
  const inSearch = event.target === search;
  const inList = event.target.matches(".entries a, .stores a");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "/" && !inSearch) {
    search.focus();
    search.select();
  } else if (event.key === "Enter" && inSearch) {
    visibleEntries()[0]?.click();
  } else if (step && (inSearch || inList)) {
    const stops = [search, ...visibleEntries()];
    stops[stops.indexOf(event.target) + step]?.focus();
  } else if (event.key === "Escape" && !inSearch) {
    (visibleEntries().find((entry) => entry.hasAttribute("aria-current")) ?? search).focus();
  } else {
    return;
  }
  event.preventDefault();
}

async function onClick({ target }) {
  // A link to the place that is already open changes no address, so no hashchange follows.
  if (target.closest("a[href^='#']")?.hash === location.hash) show(true);
  if (target.matches("#skip")) pane.querySelector("h1").focus();
  if (target.matches(".command button")) {
    const command = target.previousElementSibling;
    getSelection().selectAllChildren(command);
    target.textContent = await navigator.clipboard?.writeText(command.textContent).then(() => "Copied", () => "") || "Selected";
  }
}

search.addEventListener("input", () => {
  screen.classList.add("listing-topics");
  filter();
});
addEventListener("change", ({ target }) => target.matches("select") && sort(target));
addEventListener("keydown", onKey);
addEventListener("click", onClick);
addEventListener("hashchange", () => show(true));
show(false);
