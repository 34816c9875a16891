// Building elements, and talking to the server.
"use strict";

const TOKEN = new URLSearchParams(location.search).get("token");
// One for each label or class, in order. The bottom row of the keyboard is for commands.
const CHOICE_KEYS = [..."1234567890QWERTYUIOPASDFGHJKL"];

// `h("p.quiet", {title}, "text")`. Strings become text nodes, so nothing is ever read as HTML.
function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  fill(element, ...children);
  return element;
}

function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

function address(path, parameters = {}) {
  return `${path}?${new URLSearchParams({ token: TOKEN, ...parameters })}`;
}

async function ask(path, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(address(`api/${path}`), request).catch(() => null);
  if (response?.ok) return response.json();
  const refusal = await response?.json().catch(() => null);
  const silence = "The server does not answer. All that it confirmed is saved. Start it again, and open the new link.";
  throw Object.assign(new Error(refusal?.error ?? say(silence)), { isStale: response?.status === 409 });
}

function percent(share) {
  return `${Math.round(100 * share)}%`;
}

function rivalsOf(name, groups) {
  return groups.filter((group) => group.includes(name)).flat().filter((other) => other !== name);
}

// A row of the footer whose keys each choose one of `names`.
function choiceKeys(title, names, choose) {
  const keys = CHOICE_KEYS.slice(0, names.length);
  const actions = Object.fromEntries(keys.map((key, at) => [key, () => choose(names[at])]));
  return { title, shown: [keys.length > 1 ? `${keys[0]}…${keys.at(-1)}` : keys[0]], actions };
}
