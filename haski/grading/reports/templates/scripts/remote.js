// A presenter's remote sends Page Up and Page Down.

addEventListener("keydown", ({ key }) => {
  const rel = { PageUp: "prev", PageDown: "next" }[key];
  if (rel) document.querySelector(`.projected a[rel=${rel}]`)?.click();
});
