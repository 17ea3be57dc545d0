// Keeps the progress of runs and drafting jobs current, from server-sent events.

/**
 * Shows each event's HTML, and opens the draft that the page is waiting for.
 * @param {HTMLElement} panel
 * @returns {EventSource}
 */
function listen(panel) {
  const stream = new EventSource(panel.dataset.stream ?? "");
  stream.addEventListener("message", (event) => {
    // The server has escaped it, as it does any page.
    panel.innerHTML = JSON.parse(event.data);
    const awaited = [...panel.querySelectorAll("p")].find((job) => job.dataset.job === panel.dataset.job);
    if (awaited?.dataset.address && location.pathname === "/pitch" && !panel.dataset.typed) {
      stream.close();
      location.replace(awaited.dataset.address);
    }
  });
  return stream;
}

/**
 * Listens only while the page is in sight, since a browser allows a site six connections.
 * @param {HTMLElement} panel
 */
function follow(panel) {
  /** @type {EventSource | undefined} */
  let stream;
  const update = () => {
    stream?.close();
    stream = document.hidden ? undefined : listen(panel);
  };
  document.addEventListener("visibilitychange", update);
  window.addEventListener("pagehide", () => stream?.close());
  document.addEventListener("input", () => (panel.dataset.typed = "yes"));
  update();
}

const activity = document.getElementById("activity");
if (activity) {
  follow(activity);
}
