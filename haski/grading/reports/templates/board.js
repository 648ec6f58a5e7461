// A world as SVG, in the look of the window's board. A field is 100 units wide.

const LOOK = JSON.parse(document.getElementById("look").textContent);
const INK = "#171a2b";
const DOTS = ["", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"]; // as on a die

function shape(parent, tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return parent.appendChild(made);
}

function badge(parent, x, y, count, fill, ink, size = 34) {
  const label = count < 10000 ? String(count) : count.toLocaleString("en", { notation: "compact" });
  const width = Math.max(size, size * 0.42 * (label.length + 1));
  shape(parent, "rect", { x: x - width / 2, y: y - size / 2, width, height: size, rx: size / 2, fill, stroke: ink, "stroke-width": 2 });
  shape(parent, "text", { x, y, fill: ink, "font-size": size * 0.68 }, label);
}

class Board {
  constructor(parent, world, label) {
    this.width = world.width;
    this.height = world.openings.length / world.width;
    const [width, height] = [100 * this.width, 100 * this.height];
    const svg = shape(parent, "svg", { viewBox: `-8 -8 ${width + 16} ${height + 16}`, role: "img", "aria-label": label });
    const pen = { fill: "none", "stroke-linecap": "round", "stroke-linejoin": "round" };
    let grid = "", walls = "";
    for (let x = 100; x < width; x += 100) grid += `M${x} 0V${height}`;
    for (let y = 100; y < height; y += 100) grid += `M0 ${y}H${width}`;
    [...world.openings].forEach((digit, field) => {
      const [x, y] = this.centre(field), open = parseInt(digit, 16);
      if (!(open & 2)) walls += `M${x + 50} ${y - 50}v100`;
      if (!(open & 4)) walls += `M${x - 50} ${y + 50}h100`;
    });
    shape(svg, "rect", { width, height, fill: "var(--floor)" });
    shape(svg, "path", { d: grid, stroke: "var(--grid)", "stroke-width": 2 });
    this.trails = shape(svg, "g", { ...pen, "stroke-width": 13, opacity: 0.6 });
    shape(svg, "path", { ...pen, d: `${walls}M0 0H${width}V${height}H0z`, stroke: "var(--wall)", "stroke-width": 9 });
    if (this.width <= 20 && this.height <= 15) { // messages name fields by their numbers
      for (let field = 0; field < world.openings.length; field++) {
        const [x, y] = this.centre(field);
        shape(svg, "text", { class: "field", x: x - 42, y: y - 32, "font-size": this.width > 6 ? 26 : 17 }, field);
      }
    }
    this.items = shape(svg, "g", { fill: "var(--item)" });
    this.layer = shape(svg, "g", {});
    this.robots = [];
  }

  centre(field) {
    return [100 * (field % this.width) + 50, 100 * Math.floor(field / this.width) + 50];
  }

  // `routes` are the fields that each robot has walked over, and `missed` the robots that have just missed.
  show({ robots, items }, routes = [], missed = []) {
    this.items.replaceChildren();
    for (const [field, count] of Object.entries(items)) this.drawItems(field, count);
    this.trails.replaceChildren();
    routes.forEach((route, index) => {
      const d = "M" + route.map((field) => this.centre(field).join(" ")).join("L");
      shape(this.trails, "path", { d, stroke: LOOK.robots[index % LOOK.robots.length] });
    });
    robots.forEach(([field, facing, carrying], index) => {
      const robot = (this.robots[index] ??= this.newRobot(index, facing));
      const crowd = [...robots.keys()].filter((other) => robots[other][0] === field);
      const [x, y] = this.centre(field), shift = 44 * ((crowd.indexOf(index) + 0.5) / crowd.length - 0.5);
      robot.whole.style.transform = `translate(${x + 2 * shift}px, ${y - 2 * shift}px) scale(${crowd.length > 1 ? 0.65 : 1})`;
      robot.turns += ((((facing - robot.turns) % 4) + 5) % 4) - 1; // by the shorter way round
      robot.body.style.transform = `rotate(${90 * robot.turns}deg)`;
      robot.marks.replaceChildren();
      if (missed.includes(index)) shape(robot.marks, "circle", { r: 46, fill: "none", stroke: "var(--error)", "stroke-width": 7 });
      if (robots.length > 1) badge(robot.marks, -30, 30, index + 1, "#fff", INK, 28);
      if (carrying) badge(robot.marks, 30, 30, carrying, "var(--item)", "var(--on_accent)", 30);
      if (items[field]) badge(robot.marks, 30, -30, items[field], "var(--floor)", "var(--item)", 28);
    });
  }

  drawItems(field, count) {
    const [x, y] = this.centre(field);
    if (count >= DOTS.length) return badge(this.items, x, y, count, "var(--item)", "var(--on_accent)", 46);
    const [r, gap] = count === 1 ? [15, 0] : count === 2 || count === 4 ? [11, 16] : [9, 22];
    for (const place of DOTS[count]) {
      shape(this.items, "circle", { cx: x + ((place % 3) - 1) * gap, cy: y + (Math.floor(place / 3) - 1) * gap, r });
    }
  }

  // In a goal where any facing will do, the robot is round.
  newRobot(index, facing) {
    const whole = shape(this.layer, "g", { class: "robot" });
    const body = shape(whole, "g", { class: "body", "stroke-linejoin": "round", "stroke-linecap": "round" });
    const d = facing === null ? "M-22 0a22 22 0 1 0 44 0a22 22 0 1 0-44 0" : "M0-29L24 23L0 13L-24 23z";
    const colour = LOOK.robots[index % LOOK.robots.length];
    shape(body, "path", { d, stroke: INK, "stroke-width": 19 });
    shape(body, "path", { d, fill: colour, stroke: colour, "stroke-width": 13 });
    shape(body, "path", { d: "M-7 0H7", stroke: INK, "stroke-width": 16 });
    for (const cx of [-6.5, 6.5]) shape(body, "circle", { cx, r: 4, fill: "#fff" });
    return { whole, body, marks: shape(whole, "g", {}), turns: facing };
  }
}
