// Lining the grid up on the GM's picture. The form holds the figures, and dragging only changes them.
const sheet = document.querySelector(".line-up");
if (sheet) {
  const form = document.getElementById("grid");
  const names = ["left", "top", "width", "height"];
  const [columns, rows] = [sheet.dataset.columns, sheet.dataset.rows].map(Number);
  const figures = () => names.map((name) => Number(form.elements[name].value));
  const pointOf = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(sheet.getScreenCTM().inverse());

  const corners = () => {
    const [left, top, width, height] = figures();
    return { first: { x: left, y: top }, last: { x: left + columns * width, y: top + rows * height } };
  };

  const draw = () => {
    const [left, top, width, height] = figures();
    sheet.querySelector("g").setAttribute("transform", `matrix(${width} 0 0 ${height} ${left} ${top})`);
    for (const handle of sheet.querySelectorAll("circle")) {
      const { x, y } = corners()[handle.dataset.corner];
      handle.setAttribute("cx", x);
      handle.setAttribute("cy", y);
      handle.setAttribute("r", 14 / sheet.getScreenCTM().a);
    }
  };

  sheet.addEventListener("pointerdown", (down) => {
    if (!down.target.closest("g, circle")) return;
    const [start, before, held] = [pointOf(down), corners(), down.target.dataset.corner];
    sheet.setPointerCapture(down.pointerId);
    sheet.onlostpointercapture = () => (sheet.onpointermove = null);
    sheet.onpointermove = (move) => {
      const now = pointOf(move);
      const moved = ({ x, y }) => ({ x: x + now.x - start.x, y: y + now.y - start.y });
      const first = held === "last" ? before.first : moved(before.first);
      const last = held === "first" ? before.last : moved(before.last);
      if (last.x <= first.x || last.y <= first.y) return;
      const values = [first.x, first.y, (last.x - first.x) / columns, (last.y - first.y) / rows];
      names.forEach((name, at) => (form.elements[name].value = Number(values[at].toFixed(2))));
      draw();
    };
  });
  form.addEventListener("input", draw);
  addEventListener("resize", draw);
  draw();
}
