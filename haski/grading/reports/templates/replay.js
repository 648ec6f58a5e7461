// A program beside its replay. The steps were recorded by the engine: nothing here runs a program.

const SHELF = JSON.parse(document.getElementById("shelf").textContent);
const PIECES = /(--.*|\{-[^]*?(?:-\}|$)|[\p{L}\p{N}_']+|&>|:[|&])/u;

function element(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function colourOf(piece) {
  if (/^(--|\{-)/.test(piece)) return "comment";
  if (LOOK.commands.includes(piece)) return "command";
  if (LOOK.sensors.includes(piece)) return "sensor";
  return /^[A-Z]/.test(piece) ? "form" : /^\d/.test(piece) ? "number" : /^[&:]/.test(piece) ? "operator" : "text";
}

function colourProgram(listing) {
  const pieces = listing.textContent.split(PIECES);
  listing.replaceChildren();
  let line = element(listing, "div");
  for (const piece of pieces) {
    piece.split("\n").forEach((textContent, number) => {
      if (number) line = element(listing, "div");
      if (textContent) element(line, "span", { textContent }).style.color = `var(--${colourOf(piece)})`;
    });
  }
}

// The world after each tick, and last the run's end, if that lies beyond the recording.
function framesOf(world, run) {
  const frames = [{ tick: 0, deeds: [] }], ticks = world.start.robots.map(() => 0);
  for (const number of run.order) {
    const [robot, command, line, missed, ...after] = run.deeds[number], tick = ++ticks[robot];
    (frames[tick] ??= { tick, deeds: [] }).deeds.push({ robot, command, line, missed, after });
  }
  if (frames.length <= run.ticks) frames.push({ tick: run.ticks, deeds: [], state: run.end });
  return frames;
}

function stateAt(world, frames, last) {
  const robots = [...world.start.robots], items = { ...world.start.items }, routes = robots.map(([field]) => [field]);
  for (const { robot, after } of frames.slice(0, last + 1).flatMap((frame) => frame.deeds)) {
    const [field, , carrying] = after;
    items[field] = (items[field] ?? 0) + robots[robot][2] - carrying;
    robots[robot] = after;
    routes[robot].push(field);
  }
  return [frames[last].state ?? { robots, items }, routes];
}

function addBoards(figure, world) {
  const boards = element(figure, "div", { className: "boards" });
  const [played, goal] = ["The run", world.unseen ? `The goal: ${world.unseen}` : "The goal"].map((textContent) => {
    const holder = element(boards, "div", { textContent });
    holder.style.flex = `1 1 ${Math.min(30 * world.width, 400)}px`;
    holder.style.maxWidth = `${Math.max(84 * world.width, 100)}px`;
    return new Board(holder, world, textContent);
  });
  goal.show(world.goal);
  return played;
}

function addReplay(figure, listings) {
  const world = SHELF[figure.dataset.world], run = SHELF[figure.dataset.run];
  const frames = framesOf(world, run), last = frames.length - 1;
  const transport = element(figure, "div", { className: "transport", hidden: !last });
  const play = element(transport, "button", { className: "control play", textContent: "Play" });
  const back = element(transport, "button", { className: "control", textContent: "‹", ariaLabel: "One tick back" });
  const forth = element(transport, "button", { className: "control", textContent: "›", ariaLabel: "One tick on" });
  const slider = element(transport, "input", { type: "range", max: last, ariaLabel: "Tick" });
  const caption = element(figure, "output", { ariaLive: "off" }), board = addBoards(figure, world);
  const pace = Math.max(60, Math.min(450, 12000 / frames.length));
  figure.style.setProperty("--pace", `${0.9 * pace}ms`);
  let timer = null;

  function show(number) {
    slider.value = number;
    const { tick, deeds, state } = frames[slider.value];
    board.show(...stateAt(world, frames, +slider.value), deeds.filter((deed) => deed.missed).map((deed) => deed.robot));
    const told = deeds.slice(0, 3).map(({ command, missed }) => command + (missed ? " (a miss)" : "")).join(", ");
    const doing = state ? "where it stopped; the replay leaps here" : told || (last ? "the start" : "no command at all");
    caption.textContent = `Tick ${tick.toLocaleString("en")} of ${run.ticks.toLocaleString("en")}: ${doing}`;
    for (const listing of listings) listing.querySelectorAll(".now").forEach((line) => line.classList.remove("now"));
    for (const deed of deeds) {
      const listing = listings[deed.robot] ?? listings[0], line = listing.children[deed.line - 1];
      line?.classList.add("now");
      const offset = line ? line.offsetTop - listing.scrollTop : 0;
      if (offset < 0 || offset > listing.clientHeight - 30) listing.scrollTop = line.offsetTop - 60;
    }
  }

  function setPlaying(isPlaying) {
    clearInterval(timer);
    timer = isPlaying && setInterval(() => (slider.value < last && figure.isConnected ? show(+slider.value + 1) : setPlaying(false)), pace);
    figure.classList.toggle("playing", isPlaying);
    play.textContent = isPlaying ? "Pause" : "Play";
  }

  function stepBy(ticks) {
    setPlaying(false);
    show(+slider.value + ticks);
  }

  play.onclick = () => {
    if (!timer && +slider.value === last) show(0);
    figure.getBoundingClientRect(); // so that the leap back to the start is not a glide
    setPlaying(!timer);
  };
  back.onclick = () => stepBy(-1);
  forth.onclick = () => stepBy(1);
  slider.oninput = () => stepBy(0);
  show(last);
}

function bringToLife(work) {
  const listings = [...work.querySelectorAll("pre")];
  listings.forEach(colourProgram);
  for (const { dataset, classList } of work.querySelectorAll(".message[data-line]")) {
    const line = listings.find((listing) => listing.dataset.file === dataset.file)?.children[dataset.line - 1];
    if (line && !line.className) line.classList.add("marked", classList[1]);
  }
  work.querySelectorAll("figure").forEach((figure) => addReplay(figure, listings));
}
