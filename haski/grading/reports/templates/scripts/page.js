// What the other scripts share. They hold no words of their own: those come worded from `words.html`.

const byId = (id) => document.getElementById(id);
const WORDS = JSON.parse(byId("words").textContent);
const DATA = JSON.parse(byId("data").textContent);

function say(name, values = {}) {
  return WORDS[name].replace(/\{(\w+)\}/g, (_, key) => values[key].toLocaleString(document.documentElement.lang));
}
