// Placing a reported lesion, or checking where it was placed.
"use strict";

const USUAL_DIAMETER_MM = 10;

function positionScreen({ item, unplaced, automatic }, { windows }, page) {
  const { scan, stated, candidates } = item;
  const viewer = scan && new Viewer(scan, windows, { zoomed: false, onClick: click });
  const [options, hint] = [h("div.candidates"), h("p.quiet", { id: "hint" })];
  let [chosen, clicked, measuring] = [null, null, Promise.resolve()];

  const thumbnails = candidates.map(({ centre, diameter_mm }) =>
    h("img", { alt: "", src: viewer.url("axial", centre, closeUpMm(diameter_mm)) }));
  const measure = ([x, y, z], expected_mm) => ask(`scan/${scan.key}/measure`, { x, y, z, expected_mm }).catch(() => null);

  function choose(spot) {
    chosen = spot;
    viewer.outline = spot.outline ?? null;
    viewer.marks = [...candidates, clicked].filter(Boolean).map((one, at) =>
      ({ ...one, name: one !== clicked && !item.automatic ? `${at + 1}` : "", chosen: one === spot }));
    viewer.lookAt(spot.centre, spot.diameter_mm);
    draw();
  }

  async function pick(candidate) {
    choose(candidate);
    if ("outline" in candidate) return;
    await viewer.loaded;
    candidate.outline = (await measure(candidate.centre, candidate.diameter_mm))?.outline ?? null;
    if (chosen === candidate) viewer.set({ outline: candidate.outline });
  }

  function click(centre) {
    const spot = (clicked = { centre, diameter_mm: stated.size_mm ?? USUAL_DIAMETER_MM, isMeasuring: true });
    choose(spot);
    measuring = measure(centre, stated.size_mm).then((found) => {
      Object.assign(spot, found, { isMeasuring: false, isGuessed: !found });
      if (chosen === spot) choose(spot);
    });
  }

  function resize(millimetres) {
    if (!chosen) return;
    clicked = { centre: chosen.centre, side: chosen.side, diameter_mm: Math.max(1, Math.round(chosen.diameter_mm + millimetres)) };
    choose(clicked);
  }

  async function accept() {
    const wasMeasuring = chosen?.isMeasuring;
    await measuring;
    if (!chosen || (wasMeasuring && chosen.isGuessed)) return;
    const isUnmoved = item.automatic && chosen !== clicked;
    page.reply(isUnmoved ? { verdict: "confirmed" } : { verdict: "placed", centre: chosen.centre, diameter_mm: chosen.diameter_mm }, item);
  }

  function option(spot, at) {
    const isClick = spot === clicked;
    return h(isClick ? "button.candidate.clicked" : "button.candidate", { ariaPressed: spot === chosen, onclick: () => (isClick ? choose(spot) : pick(spot)) },
      !isClick && thumbnails[at],
      h("span", {}, isClick ? say("Your click") : h("kbd", {}, CHOICE_KEYS[at]), " ",
        h("b", {}, spot.isMeasuring ? say("Measuring…") : `${spot.diameter_mm.toFixed(1)} mm`)),
      !isClick && h("small", {}, say("Confidence {0}", spot.confidence.toFixed(2))));
  }

  function draw() {
    fill(options, [...candidates, clicked].filter(Boolean).map(option));
    const isOtherSide = chosen?.side && stated.side && chosen.side !== stated.side;
    const caution = chosen?.isGuessed
      ? "No nodule is outlined here. Click again, or set the diameter with − and +."
      : isOtherSide && "The report names the other lung, so this nodule would get none of its labels.";
    Object.assign(hint, { textContent: say(caution || "Click the lesion in any view."), className: caution ? "caution" : "quiet" });
  }

  if (candidates.length) {
    pick(candidates[0]);
  } else if (scan) {
    const named = scan.numbers.indexOf(stated.image_number);
    viewer.lookAt([...scan.middle, scan.heights[named < 0 ? scan.heights.length >> 1 : named]], 60);
    draw();
  }
  const list = (title, count, isAutomatic) =>
    h("button", { ariaPressed: item.automatic === isAutomatic, disabled: !count, onclick: () => page.spotCheck(isAutomatic) }, say(title, count));
  const clues = [placeOf(stated), stated.image_number && say("Image {0}", stated.image_number)].filter(Boolean);
  return {
    elements: [
      viewer ? viewer.element : h("p.card.fault", {}, item.fault),
      h("aside", {},
        h("div.switch", {}, list("Unplaced {0}", unplaced, false), list("Spot check {0}", automatic, true)),
        h("section.card", {},
          h("h1", {}, item.id, clues.map((clue) => h("span.badge", {}, clue))),
          h("p.sentence", {}, item.sentences),
          item.reason && h("ul.doubts", {}, h("li", {}, say(item.reason))),
          item.report && h("details", {}, h("summary", {}, say("Whole report")), h("p.sentence", {}, item.report))),
        options, hint),
    ],
    keys: [
      scan && { title: item.automatic ? "Confirm" : "Place here", actions: { Enter: accept } },
      { title: item.automatic ? "Reject" : "Not found", actions: { N: () => page.reply({ verdict: "not found" }) } },
      candidates.length > 0 && choiceKeys("Candidate", candidates, pick),
      scan && { title: "Diameter", shown: ["−", "+"], actions: { "+": () => resize(1), "=": () => resize(1), "-": () => resize(-1) }, repeats: true },
      ...(viewer ? viewer.keys : []),
      { title: "Other list", actions: { M: () => page.spotCheck(!item.automatic) } },
    ],
  };
}
