// Comforts only: every page works without this file.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// A question, a check or a refusal answers a POST, so Back to it would give the browser's error page.
if (document.body.dataset.address) history.replaceState(null, "", document.body.dataset.address);

for (const button of all("[data-copy]")) {
  const source = button.previousElementSibling;
  button.hidden = false;
  button.addEventListener("click", async () => {
    source.select();
    // The clipboard API is withheld from pages that are not served over HTTPS.
    await (navigator.clipboard?.writeText(source.value) ?? Promise.reject())
      .catch(() => document.execCommand("copy"));
    button.textContent = "Copied";
  });
}

// When the answer is quick, a double click's second half lands on a button of the next page.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")?.type === "submit") {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });

// A browser cannot point at a wrong field that is folded away, and would just not send the form.
addEventListener("invalid", ({ target }) => {
  for (const fold of all("details")) fold.open ||= fold.contains(target);
}, { capture: true });

for (const upload of all(".upload")) {
  const field = upload.querySelector("[type=file]");
  const forget = () => all("[name=_kept]", upload).forEach((box) => { box.checked = false; });
  field.addEventListener("change", forget);
  field.form.elements[upload.dataset.insteadOf]?.addEventListener("change", forget);
}

for (const slider of all("[data-submit]")) {
  slider.addEventListener("input", () => { slider.form.querySelector("output").value = slider.value; });
  slider.addEventListener("change", () => slider.form.requestSubmit());
}

const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const field of all('form[action$="/sign-up"] [name=time_zone]')) {
  if (!field.value && all("option", field.list).some((zone) => zone.value === ownZone)) field.value = ownZone;
}
for (const time of all(".due time")) {
  const show = (timeZone) => new Date(time.dateTime)
    .toLocaleString("en-GB", { timeZone, weekday: "long", hour: "2-digit", minute: "2-digit" });
  if (show(ownZone) !== show(time.dataset.zone)) {
    time.after(Object.assign(document.createElement("small"), { textContent: ` ${show(ownZone)} where you are` }));
  }
}

// A return's running total, to check against the end screen. Stored losses keep their meaning as SPs left.
for (const form of all("form.return")) {
  const isLeft = () => form.elements.figures.value === "left";
  const lost = (box) => (box.value === "" ? 0 : isLeft() ? box.max - box.value : Number(box.value));
  const sum = (figures) => figures.reduce((one, other) => one + other, 0);

  function rowLoss(row) {
    const [whole, ...platoons] = all("input", row);
    return whole.value === "" ? sum(platoons.map(lost)) : lost(whole);
  }

  function draw() {
    const total = sum(all(".losses > div", form).map(rowLoss));
    form.querySelector("output").value = total > 0 ? `In all, you lost ${total} SP${total > 1 ? "s" : ""}.` : "";
    for (const box of all(".loss input", form)) box.ariaLabel = box.ariaLabel.replace(/\w+$/, isLeft() ? "left" : "lost");
  }

  form.addEventListener("input", ({ target }) => {
    for (const box of target.name === "figures" ? all(".loss input", form) : []) {
      const { stored } = box.dataset;
      const [before, after] = isLeft() ? [stored, box.max - stored] : [box.max - stored, stored];
      if (stored && box.value === String(before)) box.value = after;
    }
    draw();
  });
  addEventListener("pageshow", () => setTimeout(draw));
}

// Plots a strategic move by taps on the map or on buttons. The list of legal routes stays the field that is sent.
function plotter(form, sectors) {
  const { smo } = form.elements;
  const panel = form.querySelector(".plotter");
  const start = smo.closest("fieldset").dataset.from;
  const routes = all("optgroup option", smo)
    .map((option) => ({ path: option.value.split(" "), names: option.text.split(" → ") }))
    .sort((one, other) => one.path.length - other.path.length);
  const line = document.createElementNS("http://www.w3.org/2000/svg", "polyline");
  const path = () => (smo.value ? smo.value.split(" ") : []);
  const onward = () => routes.filter((route) => route.path.length > path().length && path().every((id, step) => route.path[step] === id));
  let begun = false;
  const plotting = () => begun || Boolean(smo.value);

  function plot(ids, goOn = true) {
    begun = goOn;
    smo.value = ids.join(" ");
    smo.dispatchEvent(new Event("change", { bubbles: true }));
  }

  function button(textContent, ids, goOn) {
    const made = Object.assign(document.createElement("button"), { type: "button", className: "quiet", textContent });
    made.addEventListener("click", () => {
      plot(ids, goOn);
      panel.querySelector("button").focus({ preventScroll: true });
    });
    return made;
  }

  function middle(id) {
    const { x, y, width, height } = sectors.find((sector) => sector.dataset.sector === id).getBBox();
    return `${x + width / 2},${y + height / 2}`;
  }

  smo.closest("label").hidden = true;
  panel.hidden = false;
  line.classList.add("route");
  sectors[0].before(line);
  return {
    // The sectors that a tap can reach, or null while no strategic move is being plotted.
    reach: () => (plotting() ? onward().map((route) => route.path.at(-1)) : null),
    tap(id) {
      const back = [start, ...path()].indexOf(id);
      const route = onward().find((each) => each.path.at(-1) === id);
      if (back >= 0) plot(path().slice(0, back), plotting());
      else if (route) plot(route.path);
    },
    draw() {
      const next = onward().filter((route) => route.path.length === path().length + 1);
      const words = smo.value ? `${start} → ${smo.selectedOptions[0].text}` : "Tap each sector in turn, or the one to end in.";
      form.querySelector(".ordinary").hidden = plotting();
      line.setAttribute("points", smo.value ? [start, ...path()].map(middle).join(" ") : "");
      panel.querySelector(".route").textContent = plotting() ? words : "";
      panel.querySelector(".row").replaceChildren(...(plotting() ? [
        ...next.map((route) => button(`${smo.value ? "Then" : "First"} ${route.names.at(-1)}`, route.path)),
        ...(smo.value ? [button("Back one", path().slice(0, -1))] : []),
        button("No strategic move", [], false),
      ] : [button("Plot it on the map", [])]));
    },
  };
}

function enliven(form) {
  const plots = all("[name=plot]", form);
  const sectors = all(".sector", form);
  const { night, smo } = form.elements;
  const forecast = form.querySelector(".forecast");
  const strategic = smo && plotter(form, sectors);
  let asked = 0;

  function draw() {
    const chosen = plots.find((plot) => plot.checked);
    const path = (smo?.value || chosen?.value || "").split(" ");
    const legal = strategic?.reach() ?? plots.map((plot) => plot.value);
    strategic?.draw();
    for (const sector of sectors) {
      sector.classList.toggle("legal", legal.includes(sector.dataset.sector));
      sector.classList.toggle("chosen", path.includes(sector.dataset.sector));
    }
    if (night) {
      night.disabled = !chosen?.hasAttribute("data-hostile");
      night.checked &&= !night.disabled;
    }
  }

  function ruleLink(rule) {
    const href = `${forecast.dataset.rules}#${rule}`;
    return Object.assign(document.createElement("a"), { className: "to-rule", href, textContent: rule });
  }

  function box(kind, lines) {
    const list = document.createElement("ul");
    for (const line of lines) {
      // Splitting on a group puts each rule's number at an odd place.
      const parts = line.split(/\b(K\d+\.\d+)/).map((part, place) => (place % 2 ? ruleLink(part) : part));
      list.appendChild(document.createElement("li")).append(...parts);
    }
    const alert = Object.assign(document.createElement("div"), { className: `alert ${kind}` });
    alert.append(list);
    return lines.length ? [alert] : [];
  }

  async function foresee() {
    if (!all(".regiment", form).every((regiment) => regiment.querySelector(":checked"))) return;
    const turn = ++asked;
    const address = form.querySelector("[data-check]").dataset.check;
    const answer = await fetch(address, { method: "POST", body: new URLSearchParams(new FormData(form)) })
      .then((response) => response.json())
      .catch(() => null);
    if (turn !== asked) return;
    forecast.replaceChildren(...(answer ? [
      ...box("bad", answer.faults),
      ...box("good", answer.read ? [`Ready to send: ${answer.read}.`] : []),
      ...box("warn", answer.warnings),
    ] : []));
  }

  for (const sector of sectors) {
    const plot = plots.find((each) => each.value === sector.dataset.sector);
    sector.addEventListener("click", () => (plot && !strategic?.reach() ? plot.click() : strategic?.tap(sector.dataset.sector)));
  }
  form.addEventListener("change", ({ target }) => {
    if (target === smo && strategic.reach()) plots[0].checked = true;
    if (target.name === "plot" && smo) smo.value = "";
    draw();
    foresee();
  });
  // After Back, the browser fills the form in again only once this script has run.
  addEventListener("pageshow", () => setTimeout(draw));
}

all("form.orders").forEach(enliven);
