// Moves the pieces of a board that `drawing/svg/replay.py` has drawn. A field is 100 units wide.

class Board {
  constructor(svg) {
    this.piles = [...svg.querySelector(".piles").children];
    this.width = svg.querySelector(".floor").getAttribute("width") / 100;
    this.robots = [...svg.querySelectorAll(".robot")];
    this.trails = [...svg.querySelectorAll(".trail")];
    this.pileOn = new Map([...svg.querySelectorAll("[data-pile]")].map((pile) => [pile.dataset.pile, pile]));
    this.turns = [];
  }

  centre(field) {
    return [100 * (field % this.width) + 50, 100 * Math.floor(field / this.width) + 50];
  }

  // `routes` are the fields that each robot has walked over, and `missed` the robots that have just missed.
  show({ robots, items }, routes, missed) {
    const most = this.piles.length - 1;
    for (const [field, count] of Object.entries(items)) {
      const pile = this.pileOn.get(field);
      pile.innerHTML = this.piles[Math.min(count, most)].innerHTML;
      if (count > most) pile.querySelector("text").textContent = count;
    }
    robots.forEach(([field, facing, carrying], index) => {
      const part = (name) => this.robots[index].querySelector(name), before = this.turns[index] ?? facing;
      this.turns[index] = before + ((((facing - before) % 4) + 5) % 4) - 1; // by the shorter way round
      this.robots[index].style.transform = `translate(${this.centre(field).join("px, ")}px)`;
      this.trails[index].setAttribute("points", routes[index].flatMap((passed) => this.centre(passed)).join(" "));
      part(".body").style.transform = `rotate(${90 * this.turns[index]}deg)`;
      part(".miss").style.visibility = missed.includes(index) ? "visible" : "hidden";
      for (const [badge, count] of [[part(".carried"), carrying], [part(".beneath"), items[field]]]) {
        badge.style.visibility = count ? "visible" : "hidden";
        badge.lastChild.textContent = count;
      }
    });
  }
}
