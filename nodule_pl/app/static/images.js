// Rating a nodule's image.
"use strict";

const NEXT_ANSWER = { absent: "present", present: "unsure", unsure: "absent" };

function imageScreen({ item, held_out, draft }, { classes, rival_classes, windows }, page) {
  const viewer = item.scan && new Viewer(item.scan, windows, { zoomed: true, onClick: (point) => viewer.lookAt(point) });
  const answers = Object.fromEntries(classes.map((name) => [name, draft?.[name] ?? "absent"]));
  const rows = h("div.classes");

  function answer(name, value) {
    answers[name] = value;
    for (const rival of value === "present" ? rivalsOf(name, rival_classes) : []) {
      if (answers[rival] === "present") answers[rival] = "absent";
    }
    draw();
  }

  function draw() {
    fill(rows, classes.map((name, at) =>
      h(`div.class.${answers[name]}`, {},
        at in CHOICE_KEYS && h("kbd", {}, CHOICE_KEYS[at]),
        h("span", {}, nameOf(name)),
        h("div.switch", {}, ["present", "unsure", "absent"].map((value) =>
          h("button", { name, value, ariaPressed: answers[name] === value, onclick: () => answer(name, value) }, say(value)))))));
  }

  draw();
  if (viewer) {
    viewer.marks = [{ centre: item.centre, diameter_mm: item.diameter_mm }];
    viewer.lookAt(item.centre, item.diameter_mm);
  }
  return {
    elements: [
      viewer ? viewer.element : h("p.card.fault", {}, item.fault),
      h("aside", {},
        h("section.card", {}, h("h1", {}, item.id, h("span.badge", {}, say(item.split))), rows),
        h("p.quiet", {}, say("Validation and test: {0} of {1} rated", ...held_out))),
    ],
    keys: [
      viewer && { title: "Save", actions: { Enter: () => page.reply({ classes: answers }) } },
      choiceKeys("Present, unsure, absent", classes, (name) => answer(name, NEXT_ANSWER[answers[name]])),
      ...(viewer ? viewer.keys : []),
      { title: "Agreement", actions: { M: async () => page.showDialog(agreementPanel(await ask("agreement", {}))) } },
    ],
  };
}

function agreementPanel({ raters, classes }) {
  if (!classes.length) return h("p", {}, say("No nodule has been rated by two people yet."));
  const row = (tag, ...cells) => h("tr", {}, cells.map((cell) => h(tag, {}, cell)));
  return h("section", { id: "agreement" },
    h("h2", {}, say("Agreement between {0} raters", raters)),
    h("table", {},
      row("th", say("Class"), say("Pairs"), say("Same answer"), "κ"),
      classes.map(({ name, pairs, share, kappa }) => row("td", nameOf(name), `${pairs}`, percent(share), kappa?.toFixed(2) ?? "–"))));
}
