// The hex page. It knows no rule: the server says what to mark, and what a click there orders.
"use strict";

(() => {
  const frame = document.querySelector(".hex-map");
  const panel = document.querySelector("#panel");
  const [overlay, pieces, labels] = [".overlay", ".pieces", ".labels"].map((name) => frame.querySelector(name));
  const hexes = new Map(JSON.parse(frame.dataset.hexes).map(([at, x, y, title]) => [at, { at, x, y, title }]));
  const viewport = new Viewport(frame, (point) => tap(hexAt(point)?.at));
  const pointed = svgElement("polygon", { class: "pointed" });
  const page = location.pathname;
  const [HALF, RADIUS] = [Viewport.HEX / 2, Viewport.HEX / Math.sqrt(3)];
  const connection = new Connection(panel, frame.querySelector(".offline"), frame.dataset.position, draw);
  const title = document.title;
  const folds = new Map(); // those that the reader has opened or closed
  let offers = new Map();
  let playing = false;

  // What the server says of the selection. A replay has none.
  const state = () => panel.querySelector("#state")?.dataset;
  const ask = (address, body, manner) => connection.ask(address, body, manner);

  function hexAt({ x, y }) {
    let [nearest, least] = [null, RADIUS ** 2];
    for (const hex of hexes.values()) {
      const apart = (hex.x - x) ** 2 + (hex.y - y) ** 2;
      if (apart < least) [nearest, least] = [hex, apart];
    }
    return nearest;
  }

  function corners({ x, y }) {
    const around = [[0, -1], [1, -0.5], [1, 0.5], [0, 1], [-1, 0.5], [-1, -0.5]];
    return around.map(([east, south]) => `${x + east * HALF},${y + south * RADIUS}`).join(" ");
  }

  function svgElement(name, attributes, text = "") {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    element.textContent = text;
    return element;
  }

  function drawMarks(marks, stay) {
    const onMap = marks.filter((mark) => hexes.has(mark.hex));
    offers = new Map(onMap.filter((mark) => mark.order || mark.ask).map((mark) => [mark.hex, mark]));
    overlay.replaceChildren(...onMap.map(({ hex, kind }) =>
      svgElement("polygon", { class: `tint ${kind}`, "data-at": hex, points: corners(hexes.get(hex)) })));
    labels.replaceChildren(pointed, ...onMap.filter((mark) => mark.label).map(({ hex, label }) => {
      const { x, y } = hexes.get(hex);
      return svgElement("text", { class: "cost", x, y: y - RADIUS * 0.52, "font-size": HALF / 2 }, label);
    }));
    const chosen = onMap.findLast((mark) => mark.kind === "chosen") ?? onMap.find((mark) => mark.kind === "news");
    if (chosen && !stay) viewport.reveal(hexes.get(chosen.hex));
    panel.querySelector("[data-play]")?.removeAttribute("hidden");
  }

  // With `stay`, the reader has not asked to look elsewhere, so nothing scrolls.
  function draw(answer, { stay }) {
    const [hadFocus, was] = [panel.parentElement.contains(document.activeElement), state()];
    panel.innerHTML = answer.panel;
    for (const fold of panel.querySelectorAll("[data-fold]")) fold.open = folds.get(fold.dataset.fold) ?? fold.open;
    if (hadFocus) panel.parentElement.focus({ preventScroll: true });
    if (answer.pieces !== null) pieces.innerHTML = answer.pieces;
    const isCalled = was?.awaited === "other" && state().awaited !== "other";
    drawMarks(answer.marks, stay && !isCalled);
    if (!state()) return;
    history.replaceState(null, "", state().address);
    document.title = isCalled ? `● ${state().awaited === "you" ? "Your go" : "Game over"} · ${title}` : title;
    if (!stay || isCalled) scrollToOrders();
  }

  // The top of the panel, unless what is to be pressed next would then lie under the bottom bar.
  function scrollToOrders() {
    const side = panel.parentElement;
    side.scrollTop = 0;
    const [next, bar] = ["[data-show]", ".go"].map((name) => panel.querySelector(name)?.getBoundingClientRect());
    if (next && bar) side.scrollTop = Math.max(0, next.bottom - bar.top + 8);
  }

  function selection(wanted) {
    const query = new URLSearchParams();
    const shown = new URLSearchParams(location.search).get("overlay");
    for (const [key, value] of Object.entries({ ...wanted, ...(shown && { overlay: shown }) })) {
      for (const each of [value].flat()) query.append(key, each);
    }
    return `?${query}`;
  }

  function tap(at) {
    if (!at || !state()) return;
    const offer = offers.get(at);
    if (!offer?.order) {
      const elsewhere = JSON.parse(state().elsewhere);
      return ask(page + selection(offer?.ask ?? { ...elsewhere.ask, [elsewhere.key]: at }));
    }
    const form = panel.querySelector("#orders");
    const body = new URLSearchParams(new FormData(form));
    body.set("order", offer.order);
    return ask(form.action, body);
  }

  async function play() {
    playing = true;
    for (let next; playing && (next = panel.querySelector("[rel=next]"));) {
      await ask(next.href);
      await Connection.pause(900);
    }
  }

  panel.addEventListener("click", (event) => {
    playing = false;
    if (event.target.matches("[data-play]")) play();
    const fold = event.target.closest("[data-fold] > summary")?.parentElement;
    if (fold) folds.set(fold.dataset.fold, !fold.open);
    const link = event.target.closest("a:not([data-leave], .to-rule)");
    if (link) {
      event.preventDefault();
      if (!state()) history.replaceState(null, "", link.href);
      ask(link.href, undefined, { stay: link.matches("[data-stay]") });
    }
  });
  panel.addEventListener("toggle", ({ target }) => {
    for (const folded of target.open ? target.querySelectorAll("template") : []) folded.replaceWith(folded.content);
  }, { capture: true });
  panel.addEventListener("change", ({ target }) => target.matches("[data-ask]") && target.form.requestSubmit());
  panel.addEventListener("submit", (event) => {
    if (event.submitter?.matches("[data-leave]")) return;
    event.preventDefault();
    const form = event.target;
    const fields = new URLSearchParams(new FormData(form, event.submitter));
    if (form.method === "get") ask(`${form.action}?${fields}`);
    else ask(form.action, fields, { stay: event.submitter?.matches("[data-stay]") });
  });
  frame.addEventListener("pointermove", (event) => {
    const hex = event.target === frame && !event.buttons && hexAt(viewport.pointAt(event));
    const points = hex ? corners(hex) : "";
    if (points !== pointed.getAttribute("points")) pointed.setAttribute("points", points);
    frame.title = hex ? hex.title : "";
  });
  frame.addEventListener("pointerleave", () => pointed.setAttribute("points", ""));
  addEventListener("keydown", ({ key }) => key === "Escape" && panel.querySelector("[data-escape]")?.click());

  frame.querySelector(".zoom").hidden = false;
  for (const button of frame.querySelectorAll("[data-zoom]")) {
    button.addEventListener("click", () => viewport.zoom(Number(button.dataset.zoom)));
  }
  viewport.open(frame.dataset.focus.split(" ").filter((at) => hexes.has(at)).map((at) => hexes.get(at)));
  drawMarks(JSON.parse(frame.dataset.marks));
  if (location.hash === "#play") Connection.pause(900).then(play);
  if (state()) connection.watch(() => state().awaited === "other");
})();
