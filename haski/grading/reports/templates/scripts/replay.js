// A program beside its replay. The steps were recorded by the engine: nothing here runs a program.

const MOST_COMMANDS_TOLD = 3;

// What was done in each tick, and last the run's end, if that lies beyond the recording.
function framesOf(run) {
  const frames = [{ tick: 0, deeds: [] }], ticks = run.start.robots.map(() => 0);
  for (const number of run.order) {
    const [robot, command, line, missed, ...after] = run.deeds[number], tick = ++ticks[robot];
    (frames[tick] ??= { tick, deeds: [] }).deeds.push({ robot, command, line, missed, after });
  }
  if (frames.length <= run.ticks) frames.push({ tick: run.ticks, deeds: [], state: run.end });
  return frames;
}

function stateAt(run, frames, last) {
  const robots = [...run.start.robots], items = { ...run.start.items }, routes = robots.map(([field]) => [field]);
  for (const { robot, after } of frames.slice(0, last + 1).flatMap((frame) => frame.deeds)) {
    const [field, , carrying] = after;
    if (carrying !== robots[robot][2]) items[field] += robots[robot][2] - carrying;
    robots[robot] = after;
    routes[robot].push(field);
  }
  return [frames[last].state ?? { robots, items }, routes];
}

function captionOf({ tick, deeds, state }, ticks) {
  const told = deeds.slice(0, MOST_COMMANDS_TOLD).map(({ command, missed }) => (missed ? say("miss", { command }) : command));
  if (!ticks) return say("noTicks");
  return say(state ? "leap" : tick ? "tick" : "start", { tick, ticks, commands: told.join(", ") });
}

function markLines(listings, deeds) {
  for (const listing of listings) listing.querySelectorAll(".now").forEach((line) => line.classList.remove("now"));
  for (const deed of deeds) {
    const listing = listings[deed.robot] ?? listings[0], line = listing.querySelector(`li[value="${deed.line}"]`);
    line?.classList.add("now");
    const offset = line ? line.offsetTop - listing.scrollTop : 0;
    if (offset < 0 || offset > listing.clientHeight - 30) listing.scrollTop = line.offsetTop - 60;
  }
}

function addReplay(figure) {
  const work = figure.closest(".work"), listings = work.querySelectorAll(".listing");
  const run = JSON.parse(figure.dataset.run), frames = framesOf(run), last = frames.length - 1;
  const board = new Board(figure.querySelector("svg"));
  figure.querySelector(".boards").before(byId("transport").content.cloneNode(true));
  const [play, back, forth, slider, caption] = figure.querySelectorAll(".transport > *, output");
  const pace = Math.max(60, Math.min(450, 12000 / frames.length));
  figure.style.setProperty("--pace", `${0.9 * pace}ms`);
  slider.max = last;
  slider.parentElement.hidden = !last;
  let timer = null;

  function show(number) {
    slider.value = number;
    const frame = frames[slider.value], missed = frame.deeds.filter((deed) => deed.missed).map((deed) => deed.robot);
    board.show(...stateAt(run, frames, +slider.value), missed);
    slider.ariaValueText = caption.textContent = captionOf(frame, run.ticks);
    markLines(listings, frame.deeds);
  }

  function setPlaying(isPlaying) {
    const goOn = () => (slider.value < last && figure.offsetParent ? show(+slider.value + 1) : setPlaying(false));
    clearInterval(timer);
    timer = isPlaying && setInterval(goOn, pace);
    figure.classList.toggle("playing", isPlaying);
    play.textContent = say(isPlaying ? "pause" : "play");
    caption.ariaLive = isPlaying ? "off" : "polite";
  }

  function goTo(number) {
    setPlaying(false);
    show(number);
  }

  play.onclick = () => {
    if (!timer && +slider.value === last) show(0);
    figure.getBoundingClientRect(); // so that the leap back to the start is not a glide
    setPlaying(!timer);
  };
  back.onclick = () => goTo(+slider.value - 1);
  forth.onclick = () => goTo(+slider.value + 1);
  slider.oninput = () => goTo(+slider.value);
  work.querySelector(".why")?.addEventListener("toggle", ({ target }) => {
    const number = frames.findIndex((frame) => frame.tick === +target.dataset.tick);
    goTo(target.open && number >= 0 ? number : last);
  });
  goTo(last);
}

function addReplays(parent) {
  parent.querySelectorAll("[data-run]").forEach(addReplay);
}
