// Search, rate, and list. Text from the file is only ever set as textContent.

import { openRecommender } from "./recommender.js";

const FILE = "recommender.duckdb";
const MOST_FOUND = 6;
const TYPING_PAUSE_MS = 150;

const search = document.querySelector("#search");
const [found, rated, listed] = ["#found", "#rated", "#listed"].map((id) => document.querySelector(id));
const mine = new Map(); // item id to { id, title, rating }
const latest = new Map(); // section to the last request made for it
let recommender;

async function start() {
  const loading = document.querySelector("#loading");
  say(loading, "Loading the recommender…");
  try {
    recommender = await openRecommender(FILE);
  } catch (error) {
    say(loading, `The recommender could not be loaded. ${error.message}`, true);
    Object.assign(document.querySelector("#retry"), { hidden: false, onclick: () => location.reload() });
    return;
  }
  say(loading, "");
  document.querySelector("main").hidden = false;

  let pause;
  search.oninput = () => {
    clearTimeout(pause);
    found.ariaBusy = "true";
    latest.delete(found);
    pause = setTimeout(showFound, TYPING_PAUSE_MS);
  };
  search.form.onsubmit = async (event) => {
    event.preventDefault();
    clearTimeout(pause);
    await showFound();
    found.querySelector("[tabindex='0']")?.focus();
  };
  search.focus();
  showRatings();
}

function showFound() {
  const text = search.value.trim();
  return show(found, async () => {
    const rows = text ? await recommender.find(text, MOST_FOUND + 1) : [];
    const items = rows.slice(0, MOST_FOUND).map((row) => item(row, [yearOf(row), [...(row.genres ?? [])].join(", ")]));
    if (rows.length > MOST_FOUND) return [items, `The ${MOST_FOUND} best matches. Type more to narrow them.`];
    return [items, text && !rows.length ? `No title matches “${text}”.` : ""];
  });
}

function showRatings() {
  show(rated, async () => [[...mine.values()], mine.size ? "Press a choice again to remove it." : "None yet."]);
  show(listed, async () => {
    if (!mine.size) return [[], "Rate a title, and your list appears here."];
    const rows = await recommender.recommend(new Map([...mine].map(([id, { rating }]) => [id, rating])));
    return [rows.map((row) => item(row, reasons(row))), rows.length ? "" : "Nothing is left to recommend."];
  });
}

function item(row, details) {
  const id = String(row.item_id);
  return { id, title: row.title ?? `Item ${id}`, detail: details.filter(Boolean).join("\n") };
}

function yearOf({ title, year }) {
  return title.includes(year) ? null : year;
}

function reasons({ because, predicted_rating: predicted, source }) {
  const verb = recommender.scale.counts ? "like" : "rated";
  return [
    because ? `Because you ${verb} ${because}` : source === "popular" && "Popular with others",
    predicted != null && `You might give it ${predicted.toFixed(1)}`,
  ];
}

// Fills a section with the [items, remark] that `request` gives, unless a later request has overtaken it.
async function show(section, request) {
  latest.set(section, request);
  section.ariaBusy = "true";
  const [items, remark, failed] = await request().catch((error) => [[], `That failed. ${error.message}`, true]);
  if (latest.get(section) !== request) return;
  section.ariaBusy = "false";
  say(section.querySelector("[role=status]"), remark, failed);

  const list = section.querySelector("ul, ol");
  const focused = [...list.children].findIndex((row) => row.contains(document.activeElement));
  list.replaceChildren(...items.map(rowOf));
  markChoices();
  // The keyboard keeps its place, though the row that it was on is gone.
  if (focused >= 0) ((list.children[focused] ?? list.lastChild)?.querySelector("[tabindex='0']") ?? search).focus();
}

function say(status, text, failed = false) {
  status.textContent = text;
  status.classList.toggle("error", failed);
}

function rowOf({ id, title, detail }) {
  const row = document.querySelector("#row").content.firstElementChild.cloneNode(true);
  row.dataset.id = id;
  row.querySelector(".title").textContent = title;
  row.querySelector(".detail").textContent = detail;
  const toolbar = row.querySelector(".choices");
  toolbar.ariaLabel = `Rate ${title}`;
  toolbar.onkeydown = ({ key, target }) =>
    ({ ArrowLeft: target.previousSibling, ArrowRight: target.nextSibling })[key]?.focus();
  for (const [rating, textContent] of choices(recommender.scale)) {
    const onclick = () => {
      if (mine.get(id)?.rating === rating) mine.delete(id);
      else mine.set(id, { id, title, rating });
      markChoices();
      showRatings();
    };
    toolbar.append(Object.assign(document.createElement("button"), { value: rating, textContent, onclick }));
  }
  return row;
}

// [rating, label] pairs: the scale's whole numbers, or five even steps where those are too few or too many.
function choices({ low, high, counts }) {
  if (counts) return [[1, "Like"]];
  const wholes = Math.floor(high) - Math.ceil(low) + 1;
  const ratings =
    wholes >= 3 && wholes <= 11
      ? Array.from({ length: wholes }, (_, step) => Math.ceil(low) + step)
      : [...new Set([low, ...[1, 2, 3].map((step) => low + ((high - low) * step) / 4), high])];
  return ratings.map((rating) => [rating, String(Number(rating.toFixed(2)))]);
}

// Each row is one stop for the Tab key: its chosen rating, or else its first.
function markChoices() {
  for (const row of document.querySelectorAll("li")) {
    const buttons = [...row.querySelectorAll("button")];
    const chosen = buttons.find((button) => Number(button.value) === mine.get(row.dataset.id)?.rating);
    for (const button of buttons) {
      button.ariaPressed = String(button === chosen);
      button.tabIndex = button === (chosen ?? buttons[0]) ? 0 : -1;
    }
  }
}

start();
