// Panning and zooming an SVG by mouse, wheel or fingers.
"use strict";

class Viewport {
  static NEAREST = 400; // four hexes across
  static SMALLEST_SCALE = 0.5; // a hex of 50 pixels can be read and tapped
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
    // The view stays on the map, or around it if it is the larger.
    const within = (start, size, low, room) => Math.min(Math.max(start, Math.min(low, low + room - size)), Math.max(low, low + room - size));
    box.x = within(x - box.width / 2, box.width, whole.x, whole.width);
    box.y = within(y - box.height / 2, box.height, whole.y, whole.height);
  }

  // A factor of 0 shows the whole map.
  zoom(factor, about) {
    const { box, whole } = this;
    if (!factor) return this.show(whole);
    about ??= { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const scale = Math.min(Math.max(box.width / factor, Viewport.NEAREST), this.widthFor(whole)) / box.width;
    box.x = about.x - (about.x - box.x) * scale;
    box.y = about.y - (about.y - box.y) * scale;
    box.width *= scale;
    box.height *= scale;
  }

  // How wide the view must be, in the screen's own shape, to hold an area.
  widthFor({ width, height }) {
    return Math.max(width, height * this.svg.clientWidth / this.svg.clientHeight);
  }

  show(area, widest = Infinity) {
    this.box.width = Math.min(this.widthFor(area), this.widthFor(this.whole), widest);
    this.box.height = this.box.width * this.svg.clientHeight / this.svg.clientWidth;
    this.centreOn(area.x + area.width / 2, area.y + area.height / 2);
  }

  // Shows these elements and their surroundings; if they lie too far apart, the middle one's.
  open(elements) {
    const widest = this.svg.clientWidth / Viewport.SMALLEST_SCALE;
    if (!elements.length || this.widthFor(this.whole) <= widest) return this.show(this.whole);
    const boxes = elements.map((element) => element.getBBox());
    const [xs, ys] = ["x", "y"].map((axis) => boxes.map((box) => box[axis]).sort((a, b) => a - b));
    const margin = 3 * boxes[0].width;
    const area = { x: xs[0] - margin, y: ys[0] - margin, width: xs.at(-1) - xs[0] + 2.3 * margin, height: ys.at(-1) - ys[0] + 2.3 * margin };
    this.show(area, widest);
    const middle = boxes[boxes.length >> 1];
    if (this.widthFor(area) > 1.5 * widest) this.centreOn(middle.x, middle.y);
  }

  // Pans only if the element is out of sight.
  reveal(element) {
    const [inner, outer] = [element.getBoundingClientRect(), this.svg.getBoundingClientRect()];
    if (inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom) return;
    const { x, y, width, height } = element.getBBox();
    this.centreOn(x + width / 2, y + height / 2);
  }
}
