// Runs one job from standard input in @rekarel/core. It has one robot, so a job's robots take turns, run by run.
const { compile, World } = require("@rekarel/core");

const job = JSON.parse(require("fs").readFileSync(0, "utf8"));
const [program] = compile(`class program { ${job.program} }`, false);

function run([x, y, carrying]) {
  const world = new World(job.width, job.height);
  world.maxInstructions = world.maxStackSize = world.maxStackMemory = 1e9;
  for (const [x, y, side] of job.walls) world.addWall(y, x, side === "north" ? 1 : 2);
  for (const [x, y, count] of job.items) world.setBuzzers(y, x, count);
  world.move(y, x);
  world.rotate("ESTE");
  world.setBagBuzzers(carrying);
  world.runtime.load(program);
  const start = performance.now();
  while (world.runtime.next());
  const { moveCount, turnLeftCount, pickBuzzerCount, leaveBuzzerCount } = world.runtime.state;
  return [(performance.now() - start) / 1000, moveCount + turnLeftCount + pickBuzzerCount + leaveBuzzerCount];
}

job.robots.forEach(run); // once untimed, so that its code is compiled before the clock starts
const sums = job.robots.map(run).reduce(([seconds, commands], more) => [seconds + more[0], commands + more[1]]);
console.log(JSON.stringify(sums));
