// On paper nothing can be unfolded, so everything is. A fold may get its content, and further folds, as it opens.

const unfolded = [];

addEventListener("beforeprint", () => {
  const folded = () => [...document.querySelectorAll("details:not([open])")].filter((fold) => !fold.closest("[hidden]"));
  for (let folds = folded(); folds.length; folds = folded()) {
    for (const fold of folds) fold.open = true;
    unfolded.push(...folds);
    document.dispatchEvent(new Event("toggle")); // the folds' own events would come too late
  }
});

addEventListener("afterprint", () => unfolded.splice(0).forEach((fold) => (fold.open = false)));
