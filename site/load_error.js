// Tells the player when one of the site's files does not arrive, or the page cannot start.
//
// `.ci/site` puts this script inside index.html, so that it runs even if no other file can be fetched.

/** Returns whether main.js has drawn the page, which it marks with its mode. */
const hasStarted = () => document.body?.dataset.mode !== undefined;

/** Shows the error, once, with a button that loads the page again. */
function showLoadError() {
  if (document.getElementById("load-error")) return;

  const banner = document.createElement("p");
  const button = document.createElement("button");
  Object.assign(banner, { id: "load-error", className: "warning" });
  Object.assign(button, { textContent: "Try again", onclick: () => location.reload() });
  banner.setAttribute("role", "alert");
  banner.append("Part of this page did not load. Check your connection. ", button);
  document.querySelector("header")?.after(banner);

  if (!hasStarted()) document.getElementById("title")?.replaceChildren("puz could not be loaded.");
}

/**
 * Reports a script or a style sheet that failed to load, or any exception that stops the page from starting.
 * @param {Event} event
 */
function handleError(event) {
  const { target } = event;
  const isMissingFile = target instanceof Element && target.matches("script, link[rel=stylesheet]");
  // A browser's extensions may throw exceptions of their own, which do the page no harm.
  const isOwnException = event instanceof ErrorEvent && event.filename.includes("/puz-");
  const isFailureToStart = isOwnException && !hasStarted();
  if (!isMissingFile && !isFailureToStart) return;

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", showLoadError);
  else showLoadError();
}

// An element's error does not bubble, so it is caught on its way down.
window.addEventListener("error", handleError, { capture: true });
