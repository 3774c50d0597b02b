"use strict";

// Without this script the page still reads, with every revision shown.
const controls = document.getElementById("controls");
const notes = [...document.querySelectorAll(".note")];
const changes = new Map(notes.map((note) => [note.id, []]));
let current = null;

function filter() {
  const chosen = new FormData(controls);
  const types = chosen.getAll("type");
  const author = chosen.get("author");
  for (const note of notes) {
    note.hidden = !types.includes(note.dataset.type) || ![note.dataset.author, ""].includes(author);
    for (const change of changes.get(note.id)) change.classList.toggle("off", note.hidden);
  }
  for (const fold of document.querySelectorAll(".fold:has(.change)")) {
    fold.open = fold.querySelector(".change:not(.off)") !== null;
  }
  for (const row of document.querySelectorAll(".row:has(.delete)")) {
    row.hidden = row.querySelector(".note:not([hidden])") === null && isEmptied(row);
  }
  select(current?.hidden ? null : current);
}

function isEmptied(row) {
  return [...row.firstElementChild.childNodes].every(
    (node) => node.matches?.(".delete.off") || !node.textContent.trim(),
  );
}

function select(note) {
  for (const change of changes.get(current?.id) ?? []) change.classList.remove("current");
  for (const change of changes.get(note?.id) ?? []) change.classList.add("current");
  current = note;
  const shown = notes.filter((one) => !one.hidden);
  const position = note ? `${shown.indexOf(note) + 1} of ${shown.length}` : `${shown.length} shown`;
  controls.elements.position.value = position;
}

function step(by) {
  const shown = notes.filter((note) => !note.hidden);
  const at = current ? shown.indexOf(current) + by : Math.min(by, 0);
  const note = shown.at(at % shown.length);
  if (!note) return;
  note.closest(".fold")?.setAttribute("open", "");
  note.focus({ preventScroll: true });
  (changes.get(note.id)[0] ?? note).scrollIntoView({ block: "center" });
  note.scrollIntoView({ block: "nearest" });
}

function onKey(event) {
  const by = { n: 1, p: -1 }[event.key];
  const isTyping = event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select");
  if (by && !isTyping) step(by);
}

if (controls) {
  for (const change of document.querySelectorAll(".change")) {
    const note = document.getElementById(change.dataset.note);
    changes.get(note.id).push(change);
    change.addEventListener("click", () => note.focus());
  }
  for (const note of notes) note.addEventListener("focus", () => select(note));
  controls.addEventListener("change", filter);
  controls.elements.next.addEventListener("click", () => step(1));
  controls.elements.previous.addEventListener("click", () => step(-1));
  document.addEventListener("keydown", onKey);
  controls.hidden = false;
  filter();
}
