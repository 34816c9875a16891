// What surrounds the three screens: the name, the tabs, the keys, and saving.
"use strict";

const QUEUES = {
  reports: { title: "Reports", screen: reportScreen, summary: async (state) => accuracyPanel(state) },
  positions: { title: "Positions", screen: positionScreen },
  images: { title: "Images", screen: imageScreen, summary: async () => agreementPanel(await ask("agreement", {})) },
};
const KEY_OF_CAP = { "−": "-", "+": "+", "←": "ArrowLeft", "→": "ArrowRight", "↑": "ArrowUp", "↓": "ArrowDown" };
const byId = (id) => document.getElementById(id);

class Page {
  name = localStorage.getItem("name");
  keys = [];
  skipped = [];
  isSpotChecking = false;
  isBusy = false;

  async start() {
    byId("who").textContent = this.name;
    try {
      this.cohort = await ask("start", { by: this.name });
    } catch (error) {
      return this.warn(error.message);
    }
    byId("cohort").textContent = this.cohort.cohort;
    const open = Object.keys(QUEUES).filter((queue) => queue in this.cohort.progress);
    const unfinished = open.find((queue) => this.cohort.progress[queue][0] < this.cohort.progress[queue][1]);
    const named = location.hash.slice(1);
    this.open(open.includes(named) ? named : unfinished ?? open[0]);
  }

  open(queue) {
    if (this.isBusy) return;
    Object.assign(this, { queue, skipped: [], keys: [] });
    history.replaceState(null, "", `#${queue}`);
    this.drawTabs(this.state?.progress ?? this.cohort.progress);
    byId("work").dataset.item = "";
    fill(byId("work"), h("p.message", {}, say("Loading…")));
    this.step({});
  }

  // The page moves on only with the server's answer, which comes once the decision is on disk.
  async step(action, done = "") {
    if (this.isBusy) return;
    this.isBusy = byId("work").ariaBusy = true;
    const visit = { by: this.name, skipped: this.skipped, spot_check: this.isSpotChecking };
    try {
      this.draw(await ask(`queue/${this.queue}`, { ...visit, ...action }));
      byId("status").textContent = done;
      this.warn("");
    } catch (error) {
      this.warn(error.message);
      if (error.isStale) this.draw(await ask(`queue/${this.queue}`, { ...visit, see: action.reply.id }));
    } finally {
      this.isBusy = byId("work").ariaBusy = false;
    }
  }

  reply(answer, item = this.state.item) {
    if (item !== this.state.item) return;
    this.step({ reply: { id: item.id, version: item.version, ...answer } }, say("Saved {0}", item.id));
  }

  skip(skipped) {
    this.skipped = skipped;
    this.step({});
  }

  spotCheck(isSpotChecking) {
    this.isSpotChecking = isSpotChecking;
    this.step({});
  }

  warn(message) {
    Object.assign(byId("alert"), { textContent: message, hidden: !message });
  }

  draw(state) {
    this.state = state;
    const { item, undo } = state;
    const screen = item ? QUEUES[this.queue].screen(state, this.cohort, this) : this.endScreen();
    fill(byId("work"), screen.elements);
    byId("work").dataset.item = item?.id ?? "";
    this.drawTabs(state.progress);
    this.drawKeys([
      ...screen.keys,
      item && { title: "Skip", actions: { X: () => this.skip([...this.skipped, item.id]) } },
      { title: "Undo", actions: { Z: () => undo && this.step({ undo }, say("Undone")) }, isIdle: !undo },
    ]);
  }

  endScreen() {
    const card = h("section.card.message", { id: "end" },
      h("h1", {}, say("Nothing is left in this queue.")),
      h("p.quiet", {}, say("The next training run uses these decisions.")),
      this.skipped.length > 0 && h("button.main", { onclick: () => this.skip([]) }, say("Show the {0} skipped", this.skipped.length)));
    QUEUES[this.queue].summary?.(this.state).then((panel) => card.append(panel));
    return { elements: [card], keys: [] };
  }

  drawTabs(progress) {
    fill(byId("queues"), Object.entries(QUEUES).filter(([queue]) => queue in progress).map(([queue, { title }]) => {
      const [value, max] = progress[queue];
      return h("button", { name: queue, ariaPressed: queue === this.queue, disabled: !max, onclick: () => this.open(queue) },
        say(title), h("small", {}, say("{0} / {1}", value, max)), h("progress", { value, max: max || 1 }));
    }));
  }

  drawKeys(keys) {
    this.keys = keys.filter(Boolean);
    fill(byId("keys"), this.keys.map(({ title, actions, shown, isIdle }) => {
      if (shown) return h("span", {}, shown.map((cap) => h("kbd", { onclick: actions[KEY_OF_CAP[cap]] ?? null }, cap)), say(title));
      const [[key, action]] = Object.entries(actions);
      // The second half of a double click would decide the next item, unseen.
      const onclick = (event) => event.detail > 1 || action();
      return h(key === "Enter" ? "button.main" : "button", { onclick, disabled: isIdle }, h("kbd", {}, key), say(title));
    }));
  }

  onKey(event) {
    if (byId("dialog").open || event.ctrlKey || event.metaKey || event.altKey) return;
    // With a Japanese input method on, only the key's place is known.
    const names = [event.key, event.key.toUpperCase(), event.code.replace(/^(Key|Digit|Numpad)/, "")];
    for (const name of names) {
      const row = this.keys.find(({ actions }) => Object.hasOwn(actions, name));
      if (!row) continue;
      if (name === "Enter" && event.target.matches("button:focus-visible, summary:focus-visible")) return;
      event.preventDefault();
      if (!this.isBusy && (row.repeats || !event.repeat)) row.actions[name]();
      return;
    }
  }

  showDialog(content, button = h("button.main", { onclick: () => byId("dialog").close() }, say("Close"))) {
    fill(byId("dialog"), content, button);
    byId("dialog").showModal();
  }

  askName() {
    const input = h("input", { id: "name", required: true, maxLength: 60, pattern: ".*\\S.*", value: this.name ?? "", placeholder: "reader1" });
    const form = h("form", {},
      h("label", {}, h("h2", {}, say("Your name")), input),
      h("p.quiet", {}, say("It is saved with each decision. Use the same one every time.")),
      h("button.main", {}, say("Start")));
    form.onsubmit = (event) => {
      event.preventDefault();
      localStorage.setItem("name", (this.name = input.value.trim()));
      byId("dialog").close();
      this.start();
    };
    this.showDialog(form, null);
  }
}

const page = new Page();
document.documentElement.lang = LANGUAGE;
// It is fetched only on a machine that has no Japanese font of its own.
document.fonts.add(new FontFace("Packaged Japanese", `url("${address("japanese.ttf")}")`, { unicodeRange: "U+2E80-10FFFF" }));
document.addEventListener("keydown", (event) => page.onKey(event));
// A clicked button takes no focus, so that Enter still saves.
document.addEventListener("mousedown", (event) => event.target.closest("button, summary") && event.preventDefault());
byId("who").onclick = () => page.askName();
byId("dialog").onclose = () => page.name || page.askName();
if (page.name) page.start();
else page.askName();
