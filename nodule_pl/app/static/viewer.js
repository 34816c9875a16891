// A scrollable axial view with the other two planes. Points are [x, y, z] in LPS millimetres.
"use strict";

// For each plane: the axes that run right and down, the sign of the second, and its edges' names.
const PLANES = {
  axial: { right: 0, down: 1, sign: 1, edges: "RL" },
  coronal: { right: 0, down: 2, sign: -1, edges: "RL" },
  sagittal: { right: 1, down: 2, sign: -1, edges: "AP" },
};
const PICTURES_KEPT = 120;
const WHEEL_STEP = 40;
const pictures = new Map();

function picture(url) {
  if (!pictures.has(url)) {
    const loading = fetch(url).then((response) => response.blob()).then(createImageBitmap);
    loading.catch(() => pictures.delete(url));
    pictures.set(url, loading);
    if (pictures.size > PICTURES_KEPT) pictures.delete(pictures.keys().next().value);
  }
  return pictures.get(url);
}

function closeUpMm(diameter) {
  return Math.round(1.6 * diameter + 45);
}

class Viewer {
  static preset = 0; // It lasts from item to item.

  constructor(scan, windows, { zoomed, onClick }) {
    Object.assign(this, { scan, windows, zoomed, marks: [], outline: null, wheel: 0 });
    this.panes = Object.keys(PLANES).map((plane) => this.pane(plane, onClick));
    this.slider = h("input", { type: "range", max: scan.heights.length - 1, tabIndex: -1, ariaLabel: say("Slice") });
    this.slider.oninput = () => this.scrollTo(this.slider.valueAsNumber);
    this.presets = h("div.switch");
    const panes = h("div.panes", {}, this.panes.map((pane) => pane.element));
    this.element = h("section.viewer", {}, panes, h("div.controls", {}, this.slider, this.presets));
    this.element.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
  }

  get keys() {
    const by = (slices) => () => this.scrollTo(this.slice + slices);
    const zoom = () => this.set({ zoomed: !this.zoomed });
    return [
      { title: "Slice", shown: ["↑", "↓"], actions: { ArrowUp: by(-1), ArrowDown: by(1), PageUp: by(-10), PageDown: by(10) }, repeats: true },
      { title: "Window", actions: { V: () => this.useWindow(Viewer.preset + 1) } },
      { title: "Zoom", actions: { C: zoom } },
    ];
  }

  get loaded() {
    return Promise.all(this.panes.map((pane) => pane.loaded));
  }

  pane(plane, onClick) {
    const canvas = h("canvas", { width: 1, height: 1 });
    const pane = { plane, canvas, caption: h("figcaption"), shown: null, isLoading: false };
    canvas.onclick = (event) => pane.shown && onClick(this.pointAt(pane, event));
    pane.element = h(`figure.${plane}`, {}, canvas, pane.caption);
    return pane;
  }

  set(changes) {
    Object.assign(this, changes);
    this.draw();
  }

  lookAt(focus, diameter = this.diameter) {
    const distances = this.scan.heights.map((height) => Math.abs(height - focus[2]));
    this.set({ focus, diameter, slice: distances.indexOf(Math.min(...distances)) });
  }

  scrollTo(slice) {
    this.set({ slice: Math.max(0, Math.min(slice, this.scan.heights.length - 1)) });
  }

  useWindow(at) {
    Viewer.preset = at % this.windows.length;
    this.draw();
  }

  // A notch of a mouse's wheel is one slice. A touchpad's small steps add up to one.
  onWheel(event) {
    event.preventDefault();
    this.wheel += event.deltaMode ? Math.sign(event.deltaY) * WHEEL_STEP : event.deltaY;
    if (Math.abs(this.wheel) < WHEEL_STEP) return;
    this.scrollTo(this.slice + Math.sign(this.wheel));
    this.wheel = 0;
  }

  url(plane, [x, y, z], width_mm, outline = null) {
    const [low_hu, high_hu] = this.windows[Viewer.preset].hu;
    const view = { plane, x, y, z, width_mm, low_hu, high_hu, ...(outline !== null && { outline }) };
    return address(`api/scan/${this.scan.key}/view.png`, view);
  }

  view(plane, slice = this.slice) {
    const isWhole = plane === "axial" && !this.zoomed;
    const width = isWhole ? this.scan.width_mm : closeUpMm(this.diameter);
    const [x, y] = isWhole ? this.scan.middle : this.focus;
    const centre = [x, y, plane === "axial" ? this.scan.heights[slice] : this.focus[2]];
    const isNear = !isWhole && Math.abs(centre[2] - this.focus[2]) < this.diameter;
    return { centre, width, slice, url: this.url(plane, centre, width, isNear ? this.outline : null) };
  }

  draw() {
    this.slider.value = this.slice;
    fill(this.presets, this.windows.map(({ name }, at) =>
      h("button", { ariaPressed: at === Viewer.preset, onclick: () => this.useWindow(at) }, say(name))));
    for (const pane of this.panes) {
      if (!pane.isLoading) pane.loaded = this.load(pane);
    }
  }

  // One picture at a time, so that fast scrolling skips slices and never falls behind.
  async load(pane) {
    pane.isLoading = true;
    try {
      do {
        const view = this.view(pane.plane);
        this.paint(pane, view, await picture(view.url));
      } while (pane.shown.url !== this.view(pane.plane).url);
    } catch {
      pane.caption.textContent = "⚠";
      return;
    } finally {
      pane.isLoading = false;
    }
    if (pane.plane === "axial") this.loaded.then(() => this.fetchNeighbours());
  }

  fetchNeighbours() {
    for (const slice of [this.slice + 1, this.slice - 1]) {
      if (slice in this.scan.heights) picture(this.view("axial", slice).url);
    }
  }

  paint(pane, view, bitmap) {
    const { canvas, plane } = pane;
    pane.shown = view;
    if (!canvas.isConnected) return;
    const { right, down, sign, edges } = PLANES[plane];
    const pen = canvas.getContext("2d");
    const side = canvas.clientWidth;
    canvas.width = canvas.height = Math.round(side * devicePixelRatio);
    pen.scale(devicePixelRatio, devicePixelRatio);
    const scale = side / view.width;
    const across = (point) => side / 2 + scale * (point[right] - view.centre[right]);
    const along = (height) => side / 2 + scale * sign * (height - view.centre[down]);
    Object.assign(pen, { imageSmoothingQuality: "high", font: "600 14px system-ui", lineWidth: 2, fillStyle: "#56b4e9" });
    pen.drawImage(bitmap, 0, 0, side, side);
    pen.fillText(edges[0], 6, side / 2 - 8);
    pen.fillText(edges[1], side - 16, side / 2 - 8);
    if (plane !== "axial") {
      for (const start of [0, side - 24]) pen.fillRect(start, along(this.scan.heights[this.slice]) - 1, 24, 2);
    }
    for (const { centre, diameter_mm, name, chosen } of this.marks) {
      const depth = 3 - right - down;
      if (Math.abs(centre[depth] - view.centre[depth]) > diameter_mm / 2 + 3) continue;
      if (chosen && this.outline !== null && (plane !== "axial" || this.zoomed)) continue;
      const [x, y, radius] = [across(centre), along(centre[down]), scale * (diameter_mm / 2 + this.margin(chosen))];
      pen.strokeStyle = pen.fillStyle = chosen ? "#ff8c00" : "#56b4e9";
      pen.setLineDash(chosen ? [] : [4, 6]);
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.stroke();
      pen.fillText(name ?? "", x + 0.75 * radius + 4, y - 0.75 * radius - 4);
    }
    const number = plane === "axial" && this.scan.numbers[view.slice];
    pane.caption.textContent = [say(plane), number && say("Image {0}", number), `${Math.round(view.width)} mm`].filter(Boolean).join(" · ");
    canvas.dataset.slice = view.slice;
  }

  // A ring keeps clear of its nodule, unless it is all that shows the chosen diameter.
  margin(chosen) {
    return chosen && this.outline === null ? 0 : 6;
  }

  pointAt({ canvas, plane, shown }, { clientX, clientY }) {
    const { right, down, sign } = PLANES[plane];
    const box = canvas.getBoundingClientRect();
    const point = [...shown.centre];
    point[right] += ((clientX - box.left) / box.width - 0.5) * shown.width;
    point[down] += ((clientY - box.top) / box.height - 0.5) * shown.width * sign;
    return point.map((value) => Math.round(100 * value) / 100);
  }
}
