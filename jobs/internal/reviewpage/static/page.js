// Adds keys, timing, map views and suggestions to pages that work without them.

const SUGGESTION_DELAY_MS = 150;
const LOCATION_DECIMALS = 6;
const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

/**
 * Returns the elements of a type that match a selector.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T[]}
 */
function all(selector, type, within = document) {
  return [...within.querySelectorAll(selector)].flatMap((element) => (element instanceof type ? [element] : []));
}

/**
 * Returns the key of an event as data-key names it. On a layout without Latin letters, that is the key in the same position.
 * @param {KeyboardEvent} event
 * @returns {string}
 */
function keyOf(event) {
  if (/^[a-z0-9/]$/i.test(event.key)) {
    return event.key.toLowerCase();
  }
  const position = /^(?:Key|Digit)(.)$/.exec(event.code);
  return position ? position[1].toLowerCase() : event.key;
}

/** Makes each element with a data-key answer to that key. */
function bindKeys() {
  document.addEventListener("keydown", (event) => {
    const target = event.target;
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement || target instanceof HTMLTextAreaElement) {
      if (event.key === "Escape" || (event.key === "Enter" && target.closest(".answers"))) {
        target.blur();
      }
      return;
    }
    // A key that is held down must not answer a run of questions unseen.
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    const element = all("[data-key]", HTMLElement).find((candidate) => candidate.dataset.key === keyOf(event));
    if (element) {
      event.preventDefault();
      if (element instanceof HTMLInputElement) {
        element.select();
      } else {
        element.click();
      }
    }
  });
}

/** Sends with each form the time for which the page was in sight, and lets only one form go. */
function timeForms() {
  let seenMs = 0;
  let since = performance.now();
  let sent = false;
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) {
      seenMs += performance.now() - since;
    }
    since = performance.now();
  });
  window.addEventListener("pageshow", () => {
    sent = false;
  });
  for (const form of all("form[method=post]", HTMLFormElement)) {
    form.addEventListener("submit", (event) => {
      if (sent) {
        event.preventDefault();
        return;
      }
      sent = true;
      event.submitter?.classList.add("pressed");
      for (const input of all("[name=seconds]", HTMLInputElement, form)) {
        // After a refusal, the input starts with the time that was spent before it.
        input.value = (Number(input.value) + (seenMs + performance.now() - since) / 1000).toFixed(3);
      }
    });
  }
}

/** Lets a button step through the views of each map. */
function bindViews() {
  for (const map of all(".views", HTMLElement)) {
    const views = all(".view", HTMLElement, map);
    const [button] = all(".zoom", HTMLElement, map);
    const [label] = all("span", HTMLElement, button);
    let shown = 0;
    const show = () => {
      views.forEach((view, index) => (view.hidden = index !== shown));
      label.textContent = `${views[shown].dataset.name} · ${shown + 1}/${views.length}`;
    };
    button.hidden = views.length < 2;
    button.addEventListener("click", () => {
      shown = (shown + 1) % views.length;
      show();
    });
    show();
  }
}

/** Folds the form of a correction away until it is wanted. */
function bindCorrection() {
  const [form] = all("#correction", HTMLFormElement);
  const [button] = all("#correct", HTMLElement);
  if (!form) {
    return;
  }
  const open = () => {
    form.hidden = false;
    all("[name=correction]", HTMLInputElement, form)[0].focus();
  };
  button.hidden = false;
  form.hidden = true;
  button.addEventListener("click", open);
  form.addEventListener("keydown", (event) => {
    form.hidden = event.key === "Escape";
  });
  if ("open" in form.dataset) {
    open();
  }
}

/**
 * @typedef {object} Match
 * @property {string} source_id
 * @property {string} name
 * @property {string} [kind]
 */

/**
 * Returns a button that puts a record's id in an input.
 * @param {Match} match
 * @param {HTMLInputElement} input
 * @returns {HTMLButtonElement}
 */
function suggestion(match, input) {
  const button = document.createElement("button");
  const name = document.createElement("bdi");
  const detail = document.createElement("small");
  name.textContent = match.name;
  detail.textContent = `${match.kind ?? ""} ${match.source_id}`;
  button.type = "button";
  button.append(name, detail);
  button.addEventListener("click", () => {
    input.value = match.source_id;
    input.focus();
  });
  return button;
}

/** Offers the records whose names match what is typed as a correction. The down arrow reaches them. */
function bindSuggestions() {
  const [input] = all("[data-records]", HTMLInputElement);
  const [list] = all(".suggestions", HTMLElement);
  let timer = 0;
  const suggest = async () => {
    const text = input.value;
    const reply = await fetch(`/records?${new URLSearchParams({ q: text })}`);
    /** @type {Match[]} */
    const matches = reply.ok ? await reply.json() : [];
    if (text === input.value) {
      list.replaceChildren(...matches.map((match) => suggestion(match, input)));
    }
  };
  input?.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(suggest, SUGGESTION_DELAY_MS);
  });
  input?.form?.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = [input, ...all("button", HTMLElement, list)];
    if (step) {
      event.preventDefault();
      stops[stops.findIndex((stop) => stop === document.activeElement) + step]?.focus();
    }
  });
}

/** Lets a click on a map fill in a location that is being asked for. */
function bindPointing() {
  const pin = document.createElementNS(SVG_NAMESPACE, "circle");
  pin.setAttribute("class", "pin");
  pin.setAttribute("r", "6");
  for (const map of all("svg.map", SVGSVGElement)) {
    map.addEventListener("click", (event) => {
      const input = all("[data-location]", HTMLInputElement).find((candidate) => candidate.checkVisibility());
      if (!input) {
        return;
      }
      const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(map.getScreenCTM()?.inverse());
      const [west, east, north, south] = ["west", "east", "north", "south"].map((edge) => Number(map.dataset[edge]));
      const lon = ((west + ((east - west) * at.x) / map.viewBox.baseVal.width + 540) % 360) - 180;
      const lat = north + ((south - north) * at.y) / map.viewBox.baseVal.height;
      input.value = `${lat.toFixed(LOCATION_DECIMALS)}, ${lon.toFixed(LOCATION_DECIMALS)}`;
      pin.setAttribute("cx", String(at.x));
      pin.setAttribute("cy", String(at.y));
      map.append(pin);
      input.focus();
    });
  }
}

/** Stops a form whose file is too large, since the server would refuse the text with it. */
function limitFiles() {
  for (const input of all("[data-most-bytes]", HTMLInputElement)) {
    input.addEventListener("change", () => {
      const tooLarge = (input.files?.[0]?.size ?? 0) > Number(input.dataset.mostBytes);
      input.setCustomValidity(tooLarge ? "The image is too large. Choose a smaller one." : "");
      input.reportValidity();
    });
  }
}

/** Warns before a page is left with changes to a draft that were not sent. */
function guardDraft() {
  const [form] = all("#answer", HTMLFormElement);
  let unsaved = false;
  for (const field of form?.elements ?? []) {
    field.addEventListener("input", () => (unsaved = true));
  }
  form?.addEventListener("submit", () => (unsaved = false));
  window.addEventListener("beforeunload", (event) => {
    if (unsaved) {
      event.preventDefault();
    }
  });
}

bindKeys();
guardDraft();
limitFiles();
timeForms();
bindViews();
bindCorrection();
bindSuggestions();
bindPointing();
