// Panning and zooming the map by mouse, wheel or fingers.
//
// The sheet is moved by a transform, which paints nothing again. A zoom stretches it at first, and
// lays it out at its new size only when the hand rests: a large map takes a while to do that.
"use strict";

class Viewport {
  static HEX = 100; // a hex's width in the map's units
  static NEAREST = 4 * Viewport.HEX;
  static SMALLEST_SCALE = 0.5; // a hex of 50 pixels can be read and tapped
  static DRAG_PIXELS = 6;
  static REST_MILLISECONDS = 150;

  constructor(frame, onTap) {
    this.frame = frame;
    this.sheet = frame.querySelector(".hex-sheet");
    this.whole = this.sheet.querySelector("svg").viewBox.baseVal;
    this.pointers = new Map();
    this.travelled = 0;
    frame.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), this.pointAt(event));
    }, { passive: false });
    frame.addEventListener("pointerdown", (event) => {
      if (!this.pointers.size) this.travelled = 0;
      if (event.target === frame) this.pointers.set(event.pointerId, event);
    });
    addEventListener("pointermove", (event) => this.drag(event));
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, (event) => this.pointers.delete(event.pointerId));
    new ResizeObserver(() => this.centre && this.look(this.centre, this.scale)).observe(frame);
    frame.addEventListener("click", (event) => {
      if (event.target === frame && this.travelled < Viewport.DRAG_PIXELS) onTap(this.pointAt(event));
    });
  }

  // The scale at which an area just fits.
  scaleFor({ width, height }) {
    return Math.min(this.frame.clientWidth / width, this.frame.clientHeight / height);
  }

  pointAt({ clientX, clientY }) {
    const { x, y, width, height } = this.frame.getBoundingClientRect();
    return {
      x: this.centre.x + (clientX - x - width / 2) / this.scale,
      y: this.centre.y + (clientY - y - height / 2) / this.scale,
    };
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
    this.look({ x: this.centre.x + from.x - to.x, y: this.centre.y + from.y - to.y }, this.scale);
  }

  // A factor of 0 shows the whole map.
  zoom(factor, about = this.centre) {
    const nearest = this.frame.clientWidth / Viewport.NEAREST;
    const scale = Math.max(Math.min(this.scale * factor, nearest), this.scaleFor(this.whole));
    const toward = (axis) => about[axis] + (this.centre[axis] - about[axis]) * this.scale / scale;
    this.look({ x: toward("x"), y: toward("y") }, scale);
  }

  look({ x, y }, scale) {
    const { frame, whole } = this;
    // The view stays on the map, or has it in the middle if it is the larger.
    const within = (middle, half, room) => 2 * half < room ? Math.min(Math.max(middle, half), room - half) : room / 2;
    this.scale = scale;
    this.centre = {
      x: within(x, frame.clientWidth / 2 / scale, whole.width),
      y: within(y, frame.clientHeight / 2 / scale, whole.height),
    };
    clearTimeout(this.resting);
    if (!this.laidScale) return this.layOut();
    if (scale !== this.laidScale) this.resting = setTimeout(() => this.layOut(), Viewport.REST_MILLISECONDS);
    this.place();
  }

  layOut() {
    this.laidScale = this.scale;
    this.sheet.style.width = `${this.whole.width * this.scale}px`;
    this.sheet.style.height = `${this.whole.height * this.scale}px`;
    this.place();
  }

  place() {
    const left = Math.round(this.frame.clientWidth / 2 - this.centre.x * this.scale);
    const top = Math.round(this.frame.clientHeight / 2 - this.centre.y * this.scale);
    this.sheet.style.transform = `translate3d(${left}px, ${top}px, 0) scale(${this.scale / this.laidScale})`;
  }

  // Shows these points and their surroundings; if they lie too far apart, the middle one's.
  open(points) {
    const least = this.scaleFor(this.whole);
    if (!points.length || least >= Viewport.SMALLEST_SCALE) return this.look({ x: 0, y: 0 }, least);
    const [across, down] = ["x", "y"].map((axis) => points.map((point) => point[axis]).sort((a, b) => a - b));
    const span = (values) => values.at(-1) - values[0] + 7 * Viewport.HEX;
    const fitting = this.scaleFor({ width: span(across), height: span(down) });
    const middle = fitting < Viewport.SMALLEST_SCALE / 1.5
      ? points[points.length >> 1]
      : { x: (across[0] + across.at(-1)) / 2, y: (down[0] + down.at(-1)) / 2 };
    this.look(middle, Math.max(fitting, Viewport.SMALLEST_SCALE));
  }

  // Pans only if the hex at this point is out of sight.
  reveal(point) {
    const seen = (axis, pixels) => Math.abs(point[axis] - this.centre[axis]) <= pixels / 2 / this.scale - Viewport.HEX / 2;
    if (!seen("x", this.frame.clientWidth) || !seen("y", this.frame.clientHeight)) this.look(point, this.scale);
  }
}
