// The projector's views can take the whole screen.

addEventListener("click", ({ target }) => {
  if (target.closest("#fill")) document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.();
});
