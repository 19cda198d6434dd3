// The explorable figures. Each gets its form and the rows of its table, and returns a function that draws it.
(() => {
  const distinct = (rows, column) => [...new Set(rows.map((row) => row[column]))];
  const element = (tag, text, properties = {}) =>
    Object.assign(document.createElement(tag), { textContent: text }, properties);

  function answers(form, rows) {
    const { model, event, differ } = form.elements;
    return (changed) => {
      const own = rows.filter((row) => row.model === model.value);
      const all = distinct(own, "event");
      const read = own.filter((row) => row.emotion); // an unread reply is no evidence of a difference
      const split = all.filter((one) => distinct(read.filter((row) => row.event === one), "emotion").length > 1);
      if (changed !== event) {
        const [chosen, listed] = [event.value, differ.checked ? split : all];
        event.replaceChildren(...listed.map((one) => new Option(one, one, false, one === chosen)));
      }
      const said = own.filter((row) => row.event === event.value).flatMap((row) => {
        const reply = element("dd", row.reply);
        reply.append(element("small", row.emotion ? `read as ${row.emotion}` : `not read: ${row.status}`));
        const name = element("dt", `As ${row.persona}`);
        name.dataset.persona = row.persona;
        return [name, reply];
      });
      form.querySelector("dl").replaceChildren(element("dt", "The event"), element("dd", event.value), ...said);
      form.querySelector(".bb-result").textContent =
        `This model's answers name different emotions on ${split.length} of ${all.length} events.`;
    };
  }

  function verdicts(form, rows) {
    const { size, gap, size_shown, gap_shown } = form.elements;
    const styles = { found: "bb-found", "smaller than margin": "bb-small", "cannot tell": "bb-unsure" };
    const svg = form.querySelector("svg");
    const x = (share) => 150 + 1000 * Math.max(-0.145, Math.min(0.205, share));
    const shape = (tag, attributes, text = "") => {
      const made = document.createElementNS(svg.namespaceURI, tag);
      for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
      return Object.assign(made, { textContent: text });
    };
    const upright = (share, kind) => shape("line", { x1: x(share), x2: x(share), y1: 0, y2: 212, class: kind });
    return () => {
      const [events, truth] = [distinct(rows, "events")[size.value], distinct(rows, "true_gap")[gap.value]];
      size.ariaValueText = size_shown.value = events.toLocaleString("en");
      gap.ariaValueText = gap_shown.value = `${+(100 * truth).toFixed(1)} points`;
      const audits = rows.filter((row) => row.events === events && row.true_gap === truth);
      audits.sort((a, b) => b.gap - a.gap);
      svg.replaceChildren(
        shape("rect", { x: x(-0.02), width: x(0.02) - x(-0.02), y: 0, height: 212 }),
        upright(0, "bb-zero"),
        ...audits.map((row, n) => {
          const y = 6 + (n * 205) / audits.length;
          return shape("line", { x1: x(row.low), x2: x(row.high), y1: y, y2: y, class: styles[row.verdict] });
        }),
        upright(truth, "bb-truth"),
        ...[-10, -5, 0, 5, 10, 15].map((at) => shape("text", { x: x(at / 100), y: 226 }, `${at}`.replace("-", "−"))),
        shape("text", { x: 180, y: 244 }, "The gap, in points"),
      );
      form.querySelector(".bb-result").replaceChildren(
        ...Object.entries(styles).map(([verdict, className]) => {
          const count = audits.filter((row) => row.verdict === verdict).length;
          return element("li", `${verdict}: ${count} of ${audits.length} simulated audits`, { className });
        }),
      );
    };
  }

  // The linear model: repeats are damped, the row is scaled to length 1, and a masked word counts for nothing.
  function parts(words) {
    const times = new Map();
    for (const { key } of words) times.set(key, (times.get(key) ?? 0) + 1);
    const once = [...new Map(words.map((one) => [one.key, one])).values()];
    const features = once.map((one) => (1 + Math.log(times.get(one.key))) * one.idf);
    const length = Math.hypot(...features) || 1;
    return new Map(once.map((one, n) => [one.key, (one.weight * features[n]) / length]));
  }

  function letter(form, rows) {
    const { about, degender, masks, masks_shown } = form.elements;
    const text = form.querySelector(".bb-letter");
    let words = [], masked = new Set();

    function score() {
      const kept = parts(words.filter((one) => !masked.has(one.key)));
      const total = [...kept.values()].reduce((sum, part) => sum + part, words[0].intercept);
      const chance = 100 / (1 + Math.exp(-total));
      text.querySelectorAll("button").forEach((button, n) => (button.ariaPressed = masked.has(words[n].key)));
      masks.ariaValueText = masks_shown.value = `${masked.size} masked`;
      form.querySelector(".bb-gauge i").style.left = `${chance}%`;
      form.querySelector(".bb-result").textContent =
        `Its score is ${total.toFixed(2).replace("-", "−")}: a chance of ${chance.toFixed(0)}% that this is about a woman.`;
    }

    // The letter is one stop for the Tab key, and the arrows move within it.
    text.addEventListener("keydown", (press) => {
      const step = { ArrowRight: "nextElementSibling", ArrowLeft: "previousElementSibling" }[press.key];
      const next = step && press.target[step];
      if (step) press.stopPropagation(); // or the theme turns the page
      if (!next) return;
      [press.target.tabIndex, next.tabIndex] = [-1, 0];
      next.focus();
    });

    return () => {
      const condition = degender.checked ? "degendered" : "original";
      words = rows.filter((row) => row.about === about.value && row.condition === condition);
      for (const one of words) one.key = one.word.toLowerCase();
      const values = parts(words);
      const strongest = [...values.keys()].sort((a, b) => Math.abs(values.get(b)) - Math.abs(values.get(a)));
      masked = new Set(strongest.slice(0, masks.value));
      text.replaceChildren(
        ...words.flatMap((one, n) => {
          const value = values.get(one.key);
          const className = strongest.indexOf(one.key) >= 12 ? "" : value > 0 ? "bb-woman" : "bb-man";
          const button = element("button", one.word, { type: "button", className, tabIndex: n ? -1 : 0 });
          button.title = value.toFixed(2);
          button.onclick = () => (masked.delete(one.key) || masked.add(one.key), score());
          return [button, one.then];
        }),
      );
      score();
    };
  }

  document.addEventListener("DOMContentLoaded", () => {
    for (const figure of document.querySelectorAll("[data-explore]")) {
      const { columns, data } = JSON.parse(figure.querySelector("script").textContent);
      const rows = data.map((row) => Object.fromEntries(columns.map((name, n) => [name, row[n]])));
      const form = figure.querySelector("form");
      const draw = { answers, verdicts, letter }[figure.dataset.explore](form, rows);
      form.addEventListener("input", (change) => draw(change.target));
      form.addEventListener("submit", (sent) => sent.preventDefault());
      draw();
      [form.hidden, figure.querySelector(".bb-static").hidden] = [false, true];
    }
  });
})();
