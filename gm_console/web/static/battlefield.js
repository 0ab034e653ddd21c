// Choosing hexes on the battlefield fills in the form's list of them, which can also be typed.
"use strict";

(() => {
  const form = document.querySelector("#paint");
  if (!form) return;
  const figure = document.querySelector("[data-hexes]");
  const svg = figure.querySelector("svg");
  const box = form.elements.hexes;
  const [size, margin, side] = ["hexes", "margin", "side"].map((key) => Number(figure.dataset[key]));
  const unit = side / size;
  const marks = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
  marks.classList.add("chosen-hexes");
  figure.classList.add("paintable");

  // Odd columns lie half a hex lower.
  const drop = (column) => (column % 2 ? 0.25 : -0.25);
  const onMap = (...numbers) => numbers.every((number) => number >= 1 && number <= size);

  function chosen() {
    const hexes = new Set();
    for (const found of box.value.matchAll(/(\d+), ?(\d+)(?:-(\d+), ?(\d+))?/g)) {
      const [a, b, c = a, d = b] = found.slice(1).filter(Boolean).map(Number);
      if (!onMap(a, b, c, d)) continue;
      for (let column = Math.min(a, c); column <= Math.max(a, c); column++) {
        for (let row = Math.min(b, d); row <= Math.max(b, d); row++) hexes.add(`${column},${row}`);
      }
    }
    return hexes;
  }

  function outline(hex) {
    const [column, row] = hex.split(",").map(Number);
    const x = margin + (column - 0.5) * unit, y = margin + (row - 0.5 + drop(column)) * unit;
    const corners = [[-1, -1], [1, -1], [2, 0], [1, 1], [-1, 1], [-2, 0]];
    return `M${corners.map(([east, south]) => `${x + (east * unit) / 3} ${y + (south * unit) / 2}`).join(" ")}Z`;
  }

  const draw = () => marks.setAttribute("d", [...chosen()].map(outline).join(""));

  function hexUnder(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const column = Math.floor((point.x - margin) / unit) + 1;
    const row = Math.floor((point.y - margin) / unit - drop(column)) + 1;
    return onMap(column, row) ? `${column},${row}` : "";
  }

  function choose(hex, adding) {
    if (!hex) return;
    const hexes = form.elements.brush.value.startsWith("objective") ? new Set() : chosen();
    if (adding) hexes.add(hex);
    else hexes.delete(hex);
    box.value = [...hexes].join(" ");
    draw();
  }

  // A mouse drags. A finger taps, so that it can still scroll the map.
  let adding = null;
  svg.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    adding = !chosen().has(hexUnder(event));
    if (event.pointerType !== "touch") choose(hexUnder(event), adding);
  });
  svg.addEventListener("pointermove", (event) => {
    if (adding !== null && event.pointerType !== "touch") choose(hexUnder(event), adding);
  });
  document.addEventListener("pointerup", (event) => {
    if (adding !== null && event.pointerType === "touch") choose(hexUnder(event), adding);
    adding = null;
  });
  document.addEventListener("pointercancel", () => (adding = null));
  box.addEventListener("input", draw);
  draw();
})();
