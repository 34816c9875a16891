// Checking a report's labels.
"use strict";

function reportScreen({ item, sample, recent, unread, draft }, { labels, rival_labels }, page) {
  const text = h("p.report", { lang: /[ぁ-ヿ]/.test(item.pieces.map((piece) => piece.text).join("")) ? "ja" : "en" });
  const [lesions, choices, doubts] = [h("div.switch"), h("div.labels"), h("ul.doubts")];
  let current = 0;
  if (draft?.length === item.lesions.length) {
    item.lesions.forEach((lesion, at) => labels.forEach((label) => (lesion.labels[label] = draft[at][label] ?? lesion.labels[label])));
  }

  function toggle(label) {
    const given = item.lesions[current].labels;
    given[label] = 1 - given[label];
    for (const rival of given[label] ? rivalsOf(label, rival_labels) : []) {
      if (rival in given) given[rival] = 0;
    }
    draw();
  }

  function turnTo(lesion) {
    current = (lesion + item.lesions.length) % item.lesions.length;
    draw();
    text.querySelector(".about")?.scrollIntoView({ block: "nearest" });
  }

  function stretch({ text: words, about, labels: stated }, at) {
    const other = about.indexOf(true);
    if (other < 0) return words;
    const lesion = about[current] ? current : other;
    const kept = (label) => item.lesions[lesion].labels[label];
    const tags = stated[lesion].map((label) => h(kept(label) ? "span.tag" : "s.tag", {}, nameOf(label)));
    const continues = item.pieces.slice(0, at).findLast((piece) => piece.text.trim())?.about[lesion];
    const number = item.lesions.length > 1 && !continues && h("span.number", {}, `${lesion + 1}`);
    const onclick = () => turnTo(lesion);
    return h(about[current] ? "span.about" : "span.other", { onclick }, number, h(tags.length ? "mark" : "span", {}, words), tags);
  }

  function draw() {
    const lesion = item.lesions[current];
    fill(text, item.pieces.map(stretch));
    fill(lesions, item.lesions.map((one, at) => {
      const title = item.status === "nodule found" ? `${say("Lesion {0}", at + 1)} ${placeOf(one)}` : say(item.status);
      return h("button", { ariaPressed: at === current, onclick: () => turnTo(at) }, title);
    }));
    fill(choices, labels.map((label, at) =>
      h("button.choice", { name: label, ariaPressed: lesion.labels[label] === 1, onclick: () => toggle(label) },
        at in CHOICE_KEYS && h("kbd", {}, CHOICE_KEYS[at]),
        h("span", {}, nameOf(label)),
        lesion.labels[label] !== lesion.suggested[label] && h("i.changed", { title: say("changed") }))));
    fill(doubts, [...Map.groupBy(lesion.doubts, (doubt) => doubt.sign)].map(([sign, found]) =>
      h("li", {}, [say(sign), found.map((doubt) => doubt.words).filter(Boolean).join(", ")].filter(Boolean).join(": "))));
  }

  draw();
  requestAnimationFrame(() => text.querySelector(".about")?.scrollIntoView({ block: "nearest" }));
  const lowest = Math.min(...item.lesions.map((lesion) => lesion.confidence));
  const heading = h("h1", {}, item.id,
    item.sampled ? h("span.badge.random", {}, say("Random sample")) : h("span.badge", {}, say("Confidence {0}", lowest.toFixed(2))),
    item.labelled_in_table && h("span.badge", {}, say("Labels from your table")));
  return {
    elements: [
      h("section.card.reading", {}, heading, text, doubts,
        item.status === "other language" && h("p.caution", {}, say("If most reports are in this language, start again with another data.language."))),
      h("aside.wide", {}, lesions, choices, accuracyPanel({ sample, recent, unread })),
    ],
    keys: [
      { title: "Accept", actions: { Enter: () => page.reply({ lesions: item.lesions.map((lesion) => lesion.labels) }) } },
      choiceKeys("Switch a label", labels, toggle),
      item.lesions.length > 1 &&
        { title: "Other lesion", shown: ["←", "→"], actions: { ArrowRight: () => turnTo(current + 1), ArrowLeft: () => turnTo(current - 1) } },
    ],
  };
}

function accuracyPanel({ sample, recent, unread }) {
  const interval = sample.count > 0 && h("small", {}, say("95% CI {0}–{1}", percent(sample.low), percent(sample.high)));
  return h("section.figures", { id: "accuracy" },
    h("div", {},
      h("h2", {}, say("Labeller's accuracy")),
      h("b", {}, sample.count ? percent(sample.value) : "–", " ", interval),
      h("p", {}, say("Reports with every label right, in a random sample ({0} of {1} checked).", sample.count, sample.size))),
    h("div", {},
      h("h2", {}, say("Latest uncertain reports")),
      h("b", {}, recent.count ? [percent(recent.right / recent.count), " ", h("small", {}, say("{0} of {1} right", recent.right, recent.count))] : "–"),
      h("p", {}, say("Once these are right as often as the sample, you can stop."))),
    unread > 0 && h("p.whole", {}, say("{0} reports are still to be ranked.", unread)));
}
