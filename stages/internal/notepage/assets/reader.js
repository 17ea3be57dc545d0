// The reader's two additions to pages that are whole without it: the facet filter of a table, and the search of the feed.
// Other people's text only ever goes into textContent.
(() => {
  "use strict";

  /**
   * @typedef {object} Entry A note in a search index.
   * @property {string} page
   * @property {string} title
   * @property {string} summary
   * @property {string} publisher
   * @property {string} date
   * @property {boolean} [official]
   * @property {string[]} [topics]
   * @property {number} [places]
   * @property {number[]} body Positions in the index's texts.
   *
   * @typedef {object} Note
   * @property {Entry} entry
   * @property {[number, string[]][]} fields The weight and the folded texts of each field, the heaviest first.
   */

  // LocalScout's ranking. The search of blocks, in Go, has the same figures and the same folding.
  const WEIGHTS = { title: 3, topics: 2, summary: 1.5, publisher: 1, body: 0.5 };
  const HALF_LIFE_MS = 30 * 24 * 60 * 60 * 1000;
  const CROWDING = 0.5;
  const CARDS_AT_ONCE = 36;
  const DATES = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

  /**
   * @template {Element} T
   * @param {ParentNode} parent
   * @param {string} selector
   * @param {new () => T} type
   * @returns {T}
   */
  function part(parent, selector, type) {
    const found = parent.querySelector(selector);
    if (!(found instanceof type)) {
      throw new Error(`the page lacks ${selector}`);
    }
    return found;
  }

  /**
   * Keeps the rows that have every chosen label, and counts on each chip the rows that choosing it would leave.
   * @param {HTMLElement} facets
   */
  function startFacets(facets) {
    const chips = [...facets.querySelectorAll("button")];
    const status = part(facets, "[role=status]", HTMLElement);
    const rows = [...part(facets.parentNode ?? document, "tbody", HTMLTableSectionElement).rows].map((row) => ({
      row,
      labels: new Set([...row.querySelectorAll(".label")].map((label) => label.textContent)),
    }));
    /** @type {Set<string>} */
    const chosen = new Set();

    function narrow() {
      for (const { row, labels } of rows) {
        row.hidden = ![...chosen].every((label) => labels.has(label));
      }
      const shown = rows.filter(({ row }) => !row.hidden);
      for (const chip of chips) {
        const left = shown.filter(({ labels }) => labels.has(chip.value)).length;
        chip.setAttribute("aria-pressed", String(chosen.has(chip.value)));
        chip.classList.toggle("spent", left === 0);
        part(chip, "small", HTMLElement).textContent = String(left);
      }
      status.textContent = chosen.size === 0 ? "" : `${shown.length} of ${rows.length} shown. A missing label means unknown.`;
    }

    for (const chip of chips) {
      chip.addEventListener("click", () => {
        if (!chosen.delete(chip.value)) {
          chosen.add(chip.value);
        }
        narrow();
      });
    }
    facets.hidden = false;
  }

  /**
   * Drops case, accents, Arabic vowel marks, hyphens and apostrophes, so that "wifi cafe" finds "Wi-Fi café".
   * @param {string} text
   */
  function fold(text) {
    return text
      .normalize("NFKD")
      .replace(/[\u0300-\u036f]|[\u064b-\u0655]|[-\u2010'’]/g, "")
      .toLowerCase()
      .replaceAll("ς", "σ");
  }

  /**
   * @param {string} address
   * @returns {Promise<Note[]>}
   */
  async function loadIndex(address) {
    const response = await fetch(address);
    if (!response.ok) {
      throw new Error(`${address}: ${response.status}`);
    }
    /** @type {{texts: string[], notes: Entry[]}} */
    const index = await response.json();
    const texts = index.texts.map(fold);
    return index.notes.map((entry) => ({
      entry,
      fields: [
        [WEIGHTS.title, [fold(entry.title)]],
        [WEIGHTS.topics, (entry.topics ?? []).map(fold)],
        [WEIGHTS.summary, [fold(entry.summary)]],
        [WEIGHTS.publisher, [fold(entry.publisher)]],
        [WEIGHTS.body, entry.body.map((at) => texts[at])],
      ],
    }));
  }

  /**
   * Sums the weight of each token's best field. It is 0 unless every token is somewhere in the note.
   * @param {Note} note
   * @param {string[]} tokens
   */
  function weigh(note, tokens) {
    let sum = 0;
    for (const token of tokens) {
      const best = note.fields.find(([, texts]) => texts.some((text) => text.includes(token)));
      if (!best) {
        return 0;
      }
      sum += best[0];
    }
    return sum;
  }

  /**
   * Orders the notes that match. Scores are kept as logarithms, in which the present moment is the same term for every
   * note, so no clock is read. Halving a publisher's second note, quartering its third and so on, and then sorting, gives
   * the order of taking the best again and again.
   * @param {Note[]} notes
   * @param {string[]} tokens
   * @returns {Entry[]}
   */
  function rank(notes, tokens) {
    const matches = notes
      .map((note) => ({ entry: note.entry, bits: Math.log2(weigh(note, tokens)) + Date.parse(note.entry.date) / HALF_LIFE_MS }))
      .filter(({ bits }) => Number.isFinite(bits))
      .sort((a, b) => b.bits - a.bits || (b.entry.places ?? 0) - (a.entry.places ?? 0));
    /** @type {Map<string, number>} */
    const taken = new Map();
    for (const match of matches) {
      const before = taken.get(match.entry.publisher) ?? 0;
      match.bits += before * Math.log2(CROWDING);
      taken.set(match.entry.publisher, before + 1);
    }
    return matches.sort((a, b) => b.bits - a.bits).map(({ entry }) => entry);
  }

  /** @param {Entry} entry */
  function cardOf(entry) {
    const card = document.importNode(part(document, "#note-card", HTMLTemplateElement).content, true);
    Object.assign(part(card, "a", HTMLAnchorElement), { href: entry.page, textContent: entry.title });
    Object.assign(part(card, "time", HTMLTimeElement), { dateTime: entry.date, textContent: DATES.format(Date.parse(entry.date)) });
    part(card, ".summary", HTMLElement).textContent = entry.summary;
    part(card, ".publisher", HTMLElement).textContent = entry.publisher;
    part(card, ".badge", HTMLElement).textContent = entry.official ? "Official" : "";
    return card;
  }

  /**
   * Searches as the reader types, and keeps the query in the address. The indexes are loaded by the first search.
   * @param {HTMLFormElement} form
   */
  function startSearch(form) {
    const input = part(form, "input", HTMLInputElement);
    const feed = part(document, "#feed", HTMLElement);
    const status = part(document, "#feed-status", HTMLElement);
    const more = part(document, "#more-notes", HTMLButtonElement);
    const newest = { cards: [...feed.children], status: status.textContent };
    const indexes = (form.dataset.indexes ?? "").split(" ").filter(Boolean);
    /** @type {Promise<Note[][]> | undefined} */
    let loading;
    /** @type {Entry[]} */
    let unshown = [];

    function showMore() {
      feed.append(...unshown.splice(0, CARDS_AT_ONCE).map(cardOf));
      more.hidden = unshown.length === 0;
    }

    async function search() {
      const query = input.value;
      const tokens = fold(query).split(/[\s,、·|/،]+/).filter(Boolean);
      if (tokens.length === 0) {
        feed.replaceChildren(...newest.cards);
        status.textContent = newest.status;
        more.hidden = true;
        feed.ariaBusy = "false";
        return;
      }
      status.textContent = "Searching…";
      feed.ariaBusy = "true";
      loading ??= Promise.all(indexes.map(loadIndex));
      const lists = await loading.catch(() => undefined);
      if (!lists) {
        loading = undefined;
      }
      if (query !== input.value) {
        return;
      }
      unshown = rank(lists?.flat() ?? [], tokens);
      const found = ["No note has all of those words", "1 note"][unshown.length] ?? `${unshown.length} notes`;
      status.textContent = lists ? found : "The search could not be loaded";
      feed.replaceChildren();
      showMore();
      feed.ariaBusy = "false";
    }

    input.addEventListener("input", () => {
      history.replaceState(null, "", input.value ? `?${new URLSearchParams({ q: input.value })}` : location.pathname);
      search();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      search();
    });
    more.addEventListener("click", () => {
      const first = feed.children.length;
      showMore();
      part(feed.children[first], "a", HTMLAnchorElement).focus();
    });
    input.value = new URLSearchParams(location.search).get("q") ?? "";
    form.hidden = false;
    search();
  }

  for (const element of document.querySelectorAll(".facets, .feed-search")) {
    if (element instanceof HTMLFormElement) {
      startSearch(element);
    } else if (element instanceof HTMLElement) {
      startFacets(element);
    }
  }
})();
