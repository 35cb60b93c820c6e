// The page: it shows what Python sends, and passes on what the user does.

import { openDialog, sentence, setUpDialogs } from "./dialogs.js";
import { Server, request } from "./server.js";
import { Stage, element } from "./stage.js";
import { Tools } from "./tools.js";

const HINTS = {
  wall: "Drag to draw walls, drag the ends, or drop in a picture of a maze.",
  erase: "Drag through walls and costs to clear them.",
  cost: "Paint ground that costs this much to enter. Plain floor costs 1.",
  start: "Click where the route should start.",
  goal: "Click where the route should end. With Shift, add another goal.",
  pan: "Drag to move about. The wheel zooms.",
};

const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

class Page {
  constructor(menus) {
    this.server = new Server(this);
    this.stage = new Stage((event) => this.tools.pans(event));
    this.tools = new Tools(this.stage, (name, fields) => this.send(name, fields), () => this.showTool());
    element("method").append(...menus.methods.map(([name, title]) => new Option(title, name)));
    setUpDialogs(this, menus);
    this.listenToControls();
    this.listenForFiles();
    addEventListener("keydown", (event) => this.key(event) && event.preventDefault());
    this.send("look");
  }

  get hasEnds() {
    return Boolean(this.stage.ends[0] && this.stage.ends[1]);
  }

  get hasRouteOnPicture() {
    return this.outcome === "found" && Boolean(this.stage.sheet.picture);
  }

  send(name, fields) {
    return this.server.send(name, fields).then(() => this.showAlert(), (error) => this.showAlert(error));
  }

  read(files) {
    const fields = new FormData();
    for (const file of files) fields.append("files", file);
    element("reading").querySelector("form").reset();
    return this.server.send("read", fields);
  }

  open(files) {
    if (!files.length) return;
    document.querySelector("dialog[open]")?.close();
    this.read(files).then(() => this.showAlert(), (error) => this.showAlert(error, true));
  }

  listenToControls() {
    const on = (id, type, act) => element(id).addEventListener(type, act);
    const choose = () =>
      this.send("choose", { method: element("method").value, movement: element("movement").value });
    on("method", "change", choose);
    on("movement", "change", choose);
    on("undo", "click", () => this.send("undo"));
    on("redo", "click", () => this.send("redo"));
    on("clear", "click", () => this.send("clear"));
    on("trust", "click", () => this.send("trust"));
    on("dismiss", "click", () => this.showAlert());
    on("zoom", "click", ({ target }) => this.stage.view.press(target.closest("button")?.dataset.key ?? ""));
    // Another tab may have changed the maze.
    document.addEventListener("visibilitychange", () => document.hidden || this.send("look"));
  }

  listenForFiles() {
    const chooser = element("chooser");
    const take = (event, { files }, text) => {
      event.preventDefault();
      this.open(files.length || !text ? [...files] : [new File([text], "Pasted maze")]);
    };
    element("open").addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", () => {
      this.open([...chooser.files]);
      chooser.value = "";
    });
    addEventListener("paste", (event) => {
      const data = event.clipboardData;
      // A spreadsheet copies its cells both as text and as a picture, and the text is exact.
      const text = data.getData("text/plain");
      if (!isTyping(event)) take(event, /[\t\n]/.test(text.trim()) ? { files: [] } : data, text);
    });
    addEventListener("dragover", (event) => {
      event.preventDefault();
      document.body.toggleAttribute("data-dropping", true);
    });
    addEventListener("dragleave", () => document.body.removeAttribute("data-dropping"));
    addEventListener("drop", (event) => {
      document.body.removeAttribute("data-dropping");
      take(event, event.dataTransfer, event.dataTransfer.getData("text/plain"));
    });
  }

  /** Act on a key, and say whether it did anything. */
  key(event) {
    if (isTyping(event) || event.altKey || !this.stage.sheet || document.querySelector("dialog[open]")) return false;
    if (!event.ctrlKey && !event.metaKey) {
      return !event.target.matches("select") && (this.stage.view.press(event.key) || this.tools.key(event));
    }
    const act = {
      z: () => this.send(event.shiftKey ? "redo" : "undo"),
      y: () => this.send("redo"),
      s: () => openDialog("saving"),
      o: () => element("chooser").click(),
    }[event.key.toLowerCase()];
    act?.();
    return Boolean(act);
  }

  async showUpdate(update) {
    const { stage } = this;
    const isNew = update.sheet && update.sheet.id !== stage.sheet?.id;
    const lacksEnds = !update.ends[0] || !update.ends[1];
    if (isNew) element("understood").checked = lacksEnds;
    if (update.sheet) await stage.load(update.sheet, update.layers);
    else stage.change(update.changes);
    [stage.ends, stage.links] = [update.ends, update.links ?? []];
    if (isNew) this.showSheet(stage.sheet, lacksEnds);
    this.showTool();

    const menu = element("movement");
    if (String([...menu.options].map(({ value }) => value)) !== String(update.movements)) {
      menu.replaceChildren(...update.movements.map((name) => new Option(name)));
    }
    [menu.value, menu.hidden] = [update.movement, update.movements.length < 2];
    element("method").value = update.method;
    element("undo").disabled = !update.canUndo;
    element("redo").disabled = !update.canRedo;
    element("watch").disabled = lacksEnds;
  }

  showSheet(sheet, lacksEnds) {
    document.title = `${sheet.name} · wayout`;
    element("name").textContent = sheet.name;
    element("size").textContent = sheet.caption;
    element("notes").textContent = element("all-notes").textContent = sentence(sheet.notes.join("; "));
    element("noted").hidden = !sheet.isRead;
    element("understood-field").hidden = !sheet.picture;
    for (const radio of document.querySelectorAll(".paints input")) radio.disabled = Boolean(sheet.nodes);
    this.showAlert();
    const isClicked = lacksEnds || sheet.picture || sheet.nodes;
    this.tools.tool = !isClicked ? "wall" : lacksEnds && this.stage.ends[0] ? "goal" : "start";
  }

  showTool() {
    const { tool } = this.tools;
    element("stage").dataset.tool = tool;
    element("hint").textContent = HINTS[tool];
    element("brush-field").hidden = !["wall", "erase", "cost"].includes(tool);
    element("cost-field").hidden = tool !== "cost";
    element("clear").hidden = tool !== "erase" || Boolean(this.stage.sheet?.picture);
    if (this.stage.sheet) this.stage.showMarks(this.stage.ends, tool === "start" || tool === "goal");
  }

  showOutcome(outcome) {
    const { steps, cost, seconds, visited, gaveUp, doubt, error, searching } = outcome;
    this.stage.showOutcome(outcome);
    const facts = [
      cost !== steps && `cost ${cost.toLocaleString("en", { maximumSignificantDigits: 6 })}`,
      visited && `${visited.length.toLocaleString("en")} visited`,
      seconds && `${(seconds * 1000).toLocaleString("en", { maximumSignificantDigits: 2 })} ms`,
    ].filter(Boolean).join(" · ");
    const [kind, result, detail] =
      !this.hasEnds ? ["asking", `Click the ${this.stage.ends[0] ? "goal" : "start"}`, ""]
      : searching ? ["searching", "Searching…", ""]
      : error ? ["refused", "No answer", ""]
      : doubt ? ["refused", "Not sure", "Mend the ringed place"]
      : gaveUp ? ["refused", "Gave up", facts]
      : steps !== undefined ? ["found", count(steps, "step"), facts]
      : ["none", "No route", facts];
    element("outcome").dataset.outcome = this.outcome = kind;
    element("result").textContent = result;
    element("detail").textContent = detail;
    this.showRefusal(doubt ?? gaveUp ?? error, Boolean(doubt));
  }

  /** Say why there is no route to show. The reader's doubt comes with the walls as it read them. */
  showRefusal(message, isDoubt) {
    element("refusal").hidden = !message;
    element("refusal").querySelector("p").textContent = sentence(message ?? "");
    element("trust").hidden = !isDoubt;
    if (isDoubt && !element("understood").checked) element("understood").click();
  }

  showBusy(isBusy) {
    document.querySelector("main").ariaBusy = isBusy;
  }

  /** Show an error, with an offer to read its file in another way; or, with none, hide the last. */
  showAlert(error, isOfFile = false) {
    const alert = element("alert");
    alert.hidden = !error;
    alert.querySelector("p").textContent = sentence(error?.message ?? "");
    alert.querySelector("[data-opens]").hidden = !isOfFile;
  }
}

function isTyping({ target }) {
  return target.matches?.("textarea, input:not([type]), input[type=number]");
}

new Page(await (await request("menus")).json());
