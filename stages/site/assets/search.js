// The place search box. It loads the list of the index's shards, and then only the shard that a query needs.

(() => {
  "use strict";

  /** @typedef {[name: string, page: string, about: string, label: string]} Entry */
  /** @typedef {{letters: Record<string, string>, sizes: Record<string, number>}} Shards */

  const SHOWN = 8;
  const PAUSE_MS = 90;

  const form = /** @type {HTMLFormElement} */ (document.querySelector(".place-search"));
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const list = form.appendChild(document.createElement("ul"));
  const status = form.appendChild(document.createElement("p"));
  const root = form.dataset.root ?? "";

  /** @type {Map<string, Promise<unknown>>} */
  const loaded = new Map();
  let selected = -1;
  let timer = 0;

  /**
   * Loads a file of the index once. It is a script that leaves its data on its own element.
   * @param {string} name
   */
  function load(name) {
    const loading = loaded.get(name) ?? new Promise((resolve, reject) => {
      const script = /** @type {HTMLScriptElement & {data?: unknown}} */ (document.createElement("script"));
      script.src = `${root}search/${name}.js`;
      script.charset = "utf-8";
      script.onload = () => resolve(script.data);
      script.onerror = () => {
        loaded.delete(name);
        reject(new Error(`${script.src} did not load`));
      };
      document.head.append(script);
    });
    loaded.set(name, loading);
    return loading;
  }

  /**
   * Does what fold in search.go does.
   * @param {string} text
   * @param {Shards} shards
   */
  function wordsOf(text, shards) {
    return [...text.normalize("NFKD").toLowerCase()].map((letter) => shards.letters[letter] ?? letter).join("")
      .replace(/\p{M}/gu, "")
      .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu, " $& ")
      .split(/[^\p{L}\p{N}]+/u)
      .filter(Boolean);
  }

  /**
   * Returns the longest start of a word that has a shard, or "".
   * @param {string} word
   * @param {Shards} shards
   */
  function prefixOf(word, shards) {
    const letters = [...word];
    while (letters.length > 0 && !Object.hasOwn(shards.sizes, letters.join(""))) {
      letters.pop();
    }
    return letters.join("");
  }

  /**
   * Returns 0 unless each word of the query starts a word of the name. A whole name scores most, and then its start.
   * @param {string[]} query
   * @param {string[]} name
   */
  function score(query, name) {
    if (!query.every((wanted) => name.some((word) => word.startsWith(wanted)))) {
      return 0;
    }
    const [typed, whole] = [query.join(" "), name.join(" ")];
    return 1 + Number(whole.includes(typed)) + Number(whole.startsWith(typed)) + Number(whole === typed);
  }

  /**
   * @param {string} text
   * @returns {Promise<Entry[]>}
   */
  async function find(text) {
    const shards = /** @type {Shards} */ (await load("shards"));
    const query = wordsOf(text, shards);
    const prefixes = query.map((word) => prefixOf(word, shards));
    if (query.length === 0 || prefixes.includes("")) {
      return [];
    }
    const rarest = prefixes.reduce((best, prefix) => (shards.sizes[prefix] < shards.sizes[best] ? prefix : best));
    const file = [...new TextEncoder().encode(rarest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    const entries = /** @type {Entry[]} */ (await load(file));
    const pages = new Set();
    // A place's own label goes before another of its names. Among equals the shard's order stays: the widest places first.
    return entries
      .map((entry) => ({ entry, points: score(query, wordsOf(entry[0], shards)) }))
      .filter(({ points }) => points > 0)
      .sort((a, b) => b.points - a.points || Number(a.entry[3] !== "") - Number(b.entry[3] !== ""))
      .map(({ entry }) => entry)
      .filter(([, page]) => !pages.has(page) && pages.add(page))
      .slice(0, SHOWN);
  }

  /**
   * @param {Entry} entry
   * @param {number} position
   */
  function option([name, page, about, label], position) {
    const item = document.createElement("li");
    const link = item.appendChild(document.createElement("a"));
    item.role = "none";
    Object.assign(link, { href: `${root}places/${page}`, id: `place-option-${position}`, role: "option", tabIndex: -1 });
    link.appendChild(document.createElement("bdi")).textContent = name;
    link.appendChild(document.createElement("small")).textContent = label ? `\u2068${label}\u2069 · ${about}` : about;
    return item;
  }

  /** @param {number} position */
  function select(position) {
    selected = position;
    input.setAttribute("aria-activedescendant", position < 0 ? "" : `place-option-${position}`);
    list.querySelectorAll("a").forEach((link, at) => link.setAttribute("aria-selected", String(at === position)));
  }

  /**
   * @param {Entry[]} entries
   * @param {string} [message]
   */
  function show(entries, message = "") {
    list.replaceChildren(...entries.map(option));
    list.hidden = entries.length === 0;
    status.textContent = message;
    input.setAttribute("aria-expanded", String(!list.hidden));
    select(-1);
  }

  async function update() {
    const text = input.value;
    try {
      const entries = text.trim() ? await find(text) : [];
      if (text === input.value && form.contains(document.activeElement)) {
        show(entries, entries.length === 0 && text.trim() ? form.dataset.none : "");
      }
    } catch {
      show([], form.dataset.failed);
    }
  }

  /** Opens the fold that holds the place which the address names. */
  function reveal() {
    const target = document.getElementById(location.hash.slice(1));
    const folded = target?.closest("details");
    if (folded) {
      folded.open = true;
      target?.scrollIntoView({ block: "center" });
    }
  }

  input.addEventListener("input", () => {
    select(-1);
    clearTimeout(timer);
    timer = setTimeout(update, PAUSE_MS);
  });
  input.addEventListener("focus", update);
  input.addEventListener("keydown", (event) => {
    const count = list.childElementCount;
    if ((event.key === "ArrowDown" || event.key === "ArrowUp") && count > 0) {
      event.preventDefault();
      clearTimeout(timer);
      select(event.key === "ArrowDown" ? (selected + 1) % count : (Math.max(selected, 0) + count - 1) % count);
    } else if (event.key === "Escape") {
      show([]);
    }
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (selected < 0) {
      await update();
    }
    list.querySelectorAll("a")[Math.max(selected, 0)]?.click();
  });
  form.addEventListener("focusout", () => show([]));
  // The box keeps the focus, or the list would close before a click landed.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", () => setTimeout(() => show([])));
  addEventListener("hashchange", reveal);

  Object.assign(list, { id: "place-options", role: "listbox", hidden: true, ariaLabel: input.placeholder });
  Object.assign(input, { role: "combobox", autocomplete: "off", spellcheck: false, ariaAutoComplete: "list", ariaExpanded: "false" });
  input.setAttribute("aria-controls", list.id);
  status.role = "status";
  form.hidden = false;
  reveal();
})();
