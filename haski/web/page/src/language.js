// Chooses the language, and fetches its words while the rest of the page is still on its way. The build puts this at
// the top of the page as it is, and has the page's own script wait for `haskiWords`.

self.haskiWords = (async () => {
  const { files, first, last } = JSON.parse(document.getElementById("languages").textContent);
  const wishes = [new URLSearchParams(location.search).get("language")];
  try {
    wishes.push(localStorage.getItem("haski 1 preference language")); // as `runtime/store.ts` keeps preferences
  } catch {
    // This browser keeps nothing.
  }
  wishes.push(first, ...navigator.languages, last, ...Object.keys(files));
  const offered = new Map(Object.keys(files).map((language) => [language.toLowerCase().replace("_", "-"), language]));
  const tags = wishes.map((wish) => (wish ?? "").toLowerCase().replace("_", "-"));
  // Without a network, only those that were in use are there.
  for (const language of new Set(tags.map((tag) => offered.get(tag) ?? offered.get(tag.split("-")[0])))) {
    if (!language) continue;
    if (!files[language]) return document.getElementById(`words-${language}`).textContent;
    const words = await fetch(files[language])
      .then((response) => new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).text())
      .catch(() => null);
    if (words) return words;
  }
  throw new Error("The page's words could not be fetched.");
})();
