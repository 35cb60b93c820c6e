// The dialogs: typing, making, reading again, saving and watching.

import { request } from "./server.js";
import { element } from "./stage.js";

const USUAL_RIVALS = ["bfs", "astar"];

export const sentence = (text) => text.replace(/^[a-z](?!ayout)/, (letter) => letter.toUpperCase());

const formOf = (id) => element(id).querySelector("form");

function showError(dialog, message) {
  dialog.querySelector(".error").textContent = sentence(message);
}

/** Close a dialog once `act` is done with its fields, or keep it open with the error. */
function onSubmit(id, act) {
  const dialog = element(id);
  formOf(id).addEventListener("submit", async (event) => {
    event.preventDefault();
    dialog.ariaBusy = true;
    try {
      await act(new FormData(event.target), event.submitter?.value);
      dialog.close();
    } catch (error) {
      showError(dialog, error.message);
    }
    dialog.ariaBusy = false;
  });
}

export function openDialog(id) {
  if (element(id).querySelector(".error")) showError(element(id), "");
  element(id).showModal();
}

/** `page` reads files, sends changes, and knows the maze's name. */
export function setUpDialogs(page, menus) {
  for (const button of document.querySelectorAll("[data-opens]")) {
    button.addEventListener("click", () => openDialog(button.dataset.opens));
  }
  for (const button of document.querySelectorAll("[data-closes]")) {
    button.addEventListener("click", () => button.closest("dialog").close());
  }
  setUpTyping(page);
  setUpMaking(page, menus);
  onSubmit("reading", (fields) => page.server.send("read", fields));
  onSubmit("saving", (fields, format) => save(page, format, fields.has("route")));
  setUpWatching(page, menus);
}

function setUpTyping(page) {
  const { text } = formOf("typing").elements;
  text.value = sessionStorage.getItem("typed") ?? text.value;
  text.addEventListener("input", () => sessionStorage.setItem("typed", text.value));
  onSubmit("typing", () => page.read([new File([text.value], "Typed maze")]));
}

function setUpMaking(page, { generators }) {
  const form = formOf("making");
  form.elements.method.append(...generators.map((name) => new Option(sentence(name), name)));
  if (innerWidth < innerHeight) [form.elements.rows.value, form.elements.cols.value] = [16, 12];
  const { mask, unmask } = form.elements;
  unmask.addEventListener("click", () => ([mask.value, unmask.hidden] = ["", true]));
  form.addEventListener("change", () => {
    unmask.hidden = !mask.value;
    const isRound = form.elements.tiling.value === "round";
    element("cols-field").hidden = isRound;
    element("rows-name").textContent = isRound ? "Rings" : "Rows";
  });
  onSubmit("making", (fields, button) => {
    if (button === "empty") fields.set("method", "");
    return page.server.send("new", fields);
  });
}

async function save(page, format, wantsRoute) {
  const withRoute = wantsRoute && ["found", "searching"].includes(page.outcome);
  const response = await request(`save?format=${format}${withRoute ? "&route" : ""}`);
  const stem = page.stage.sheet.name.replace(/\.\w+$/, "");
  const download = `${stem}${withRoute ? "-solved" : ""}.${format}`;
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The player unpacks its searches after it has loaded, and then shows its first step. */
function playOnceReady(inner) {
  if (!inner.defaultView || matchMedia("(prefers-reduced-motion)").matches) return;
  if (inner.getElementById("position").textContent) inner.getElementById("play").click();
  else setTimeout(playOnceReady, 50, inner);
}

function setUpWatching(page, { methods, mostSearches }) {
  const dialog = element("watching");
  const frame = dialog.querySelector("iframe");
  const boxes = methods.map(([value, title]) => {
    const label = dialog.querySelector(".chips").appendChild(document.createElement("label"));
    label.append(Object.assign(document.createElement("input"), { type: "checkbox", value }), title);
    return label.firstChild;
  });
  let chosen = [];

  const replay = (names) => {
    chosen = [...new Set(names)].slice(-mostSearches);
    for (const box of boxes) box.checked = chosen.includes(box.value);
    boxes.find(({ value }) => value === chosen.at(-1)).scrollIntoView({ block: "nearest", inline: "nearest" });
    showError(dialog, "");
    dialog.ariaBusy = true;
    frame.contentWindow.location.replace(`replay?${chosen.map((name) => `method=${name}`).join("&")}`);
  };
  element("watch").addEventListener("click", () => {
    const method = element("method").value;
    const usual = page.stage.sheet.nodes ? ["dfs", "dijkstra"] : USUAL_RIVALS;
    openDialog("watching");
    replay(method === "auto" ? (chosen.length ? chosen : usual) : chosen.includes(method) ? chosen : [method]);
  });
  dialog.addEventListener("change", ({ target }) => {
    const others = chosen.filter((name) => name !== target.value);
    replay(target.checked || !others.length ? [...others, target.value] : others);
  });
  dialog.addEventListener("close", () => frame.contentWindow.location.replace("about:blank"));
  frame.addEventListener("load", () => {
    const inner = frame.contentDocument;
    dialog.ariaBusy = false;
    if (!dialog.open) return;
    frame.hidden = inner?.contentType !== "text/html";
    if (frame.hidden) return showError(dialog, inner?.body.textContent ?? "wayout has stopped");
    inner.addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close());
    frame.focus();
    playOnceReady(inner);
  });
}
