// Panning and zooming an SVG by mouse, wheel or fingers.
"use strict";

class Viewport {
  static NEAREST = 0.12; // of the whole map's width
  static DRAG_PIXELS = 6;

  constructor(svg, onTap) {
    this.svg = svg;
    this.box = svg.viewBox.baseVal;
    this.whole = { x: this.box.x, y: this.box.y, width: this.box.width, height: this.box.height };
    this.pointers = new Map();
    svg.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), this.pointAt(event));
    }, { passive: false });
    svg.addEventListener("pointerdown", (event) => {
      if (!this.pointers.size) this.travelled = 0;
      this.pointers.set(event.pointerId, event);
    });
    addEventListener("pointermove", (event) => this.drag(event));
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, (event) => this.pointers.delete(event.pointerId));
    svg.addEventListener("click", (event) => (this.travelled ?? 0) < Viewport.DRAG_PIXELS && onTap(event.target));
  }

  pointAt({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
  }

  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    this.pointers.set(event.pointerId, event);
    this.travelled += apart(event, last);
    if (other) return this.zoom(apart(event, other) / (apart(last, other) || 1), this.pointAt(other));
    const [from, to] = [this.pointAt(last), this.pointAt(event)];
    this.centreOn(this.box.x + this.box.width / 2 + from.x - to.x, this.box.y + this.box.height / 2 + from.y - to.y);
  }

  centreOn(x, y) {
    const { box, whole } = this;
    const within = (value, low, size) => Math.min(Math.max(value, low), low + size);
    box.x = within(x, whole.x, whole.width) - box.width / 2;
    box.y = within(y, whole.y, whole.height) - box.height / 2;
  }

  // A factor of 0 shows the whole map.
  zoom(factor, about) {
    const { box, whole } = this;
    if (!factor) return Object.assign(box, whole);
    about ??= { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const scale = Math.min(Math.max(box.width / factor, whole.width * Viewport.NEAREST), whole.width) / box.width;
    box.x = about.x - (about.x - box.x) * scale;
    box.y = about.y - (about.y - box.y) * scale;
    box.width *= scale;
    box.height *= scale;
  }

  // Pans only if the element is out of sight.
  reveal(element) {
    const [inner, outer] = [element.getBoundingClientRect(), this.svg.getBoundingClientRect()];
    if (inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom) return;
    const { x, y, width, height } = element.getBBox();
    this.centreOn(x + width / 2, y + height / 2);
  }
}
