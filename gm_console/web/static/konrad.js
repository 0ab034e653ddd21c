// Comforts only: every page works without this file.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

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
  if (event.detail > 1 && event.target.closest("button")?.form) {
    event.preventDefault();
    event.stopPropagation();
  }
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

function enliven(form) {
  const plots = all("[name=plot]", form);
  const sectors = all(".sector", form);
  const { night, smo } = form.elements;
  const forecast = form.querySelector(".forecast");
  let asked = 0;

  function draw() {
    const chosen = plots.find((plot) => plot.checked);
    const path = (smo?.value || chosen?.value || "").split(" ");
    for (const sector of sectors) {
      sector.classList.toggle("legal", plots.some((plot) => plot.value === sector.dataset.sector));
      sector.classList.toggle("chosen", path.includes(sector.dataset.sector));
    }
    if (night) {
      night.disabled = !chosen?.hasAttribute("data-hostile");
      night.checked &&= !night.disabled;
    }
  }

  function box(kind, lines) {
    const list = document.createElement("ul");
    list.append(...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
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
    sector.addEventListener("click", () => plots.find((plot) => plot.value === sector.dataset.sector)?.click());
  }
  form.addEventListener("change", ({ target }) => {
    if (target === smo && smo.value) plots[0].checked = true;
    if (target.name === "plot" && smo) smo.value = "";
    draw();
    foresee();
  });
  // After Back, the browser fills the form in again only once this script has run.
  addEventListener("pageshow", () => setTimeout(draw));
}

all("form.orders").forEach(enliven);
