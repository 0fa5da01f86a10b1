// Draws the board. It knows no rules: it is given values, and poses each sprite by its own.

const GLIDE_MILLISECONDS = 220;
// More sprites than this would stutter, so they jump.
const MOST_ANIMATED = 400;
// A board that scrolls keeps the next move this far from the edge of the stage.
const EDGE_PIXELS = 30;
const TICKED = '<g class="ticked" transform="translate(13 -13)"><circle r="9"/><path d="M-4 0l3 3.5L4-3"/></g>';
const TARGET = '<rect class="target" x="-23" y="-23" width="46" height="46" rx="10"/>';

// How a sprite looks at a value, in the order of `Motion` in stage.rs. `art` is an index among its arts.
const MOTIONS = [
  function stays() { return {}; },
  function glides({ value, places }) { return places[value]; },
  // The sum keeps its whole turns, so that a hand goes the way that it was turned, also past twelve o'clock.
  function turns({ sum, size }) { return { angle: 360 * sum / size }; },
  function turnsBack({ sum, size }) { return { angle: -360 * sum / size }; },
  function changes({ value }) { return { art: value }; },
  function appearsAt({ value, shownAt }) { return { art: value === shownAt ? 0 : null }; },
  function foretells({ coming }) { return { art: coming > 0 ? 0 : coming < 0 ? 1 : null }; },
];

const byId = (id) => document.getElementById(id);
const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// Undoes `table` of data.rs. Each row becomes an object with these keys.
function rows(differences, ...keys) {
  const all = [];
  for (let start = 0; start < differences.length; start += keys.length) {
    const row = {};
    keys.forEach((key, column) => {
      row[key] = (all.at(-1)?.[key] ?? 0) + differences[start + column];
    });
    all.push(row);
  }
  return all;
}

function addGroup(parent) {
  return parent.appendChild(document.createElementNS(parent.namespaceURI, "g"));
}

class Board {
  constructor(data) {
    this.arts = data.arts;
    this.values = rows(data.values, "start", "size");
    this.places = rows(data.places, "x", "y");
    this.cues = rows(data.cues, "x", "y", "art");
    this.changes = rows(data.changes, "effect", "value", "by");
    this.sprites = rows(data.sprites, "x", "y", "value", "motion", "shownAt", "art");
    this.parsed = new Map();
    this.presses = [];
    for (const sprite of this.sprites) {
      sprite.node = addGroup(byId("sprites"));
    }
    byId("board").setAttribute("viewBox", `0 0 ${data.width} ${data.height}`);
  }

  // Shows the board after each effect has been made `counts[effect]` times, and before `nextEffect`.
  show(counts, nextEffect) {
    const sums = this.values.map((value) => value.start);
    const coming = [];
    for (const { effect, value, by } of this.changes) {
      sums[value] += by * (counts[effect] ?? 0);
      if (effect === nextEffect) coming[value] = by;
    }
    const moved = [];
    for (const sprite of this.sprites) {
      const before = sprite.pose;
      const after = this.poseOf(sprite, sums[sprite.value], coming[sprite.value]);
      this.pose(sprite, after);
      if (before && transformOf(before) !== transformOf(after)) moved.push({ sprite, before });
    }
    if (moved.length <= MOST_ANIMATED && !isCalm()) {
      for (const { sprite, before } of moved) glide(sprite, before);
    }
  }

  poseOf({ x, y, motion, shownAt, value: index }, sum, coming) {
    const size = this.values[index].size;
    const value = ((sum % size) + size) % size;
    const look = MOTIONS[motion]({ sum, value, size, coming, shownAt, places: this.places });
    return { x, y, angle: 0, art: 0, ...look };
  }

  pose(sprite, pose) {
    const before = sprite.pose;
    sprite.pose = pose;
    if (!before || transformOf(before) !== transformOf(pose)) {
      sprite.node.style.transform = transformOf({ ...pose, angle: pose.angle % 360 });
    }
    if (before?.art !== pose.art) {
      sprite.node.replaceChildren(this.drawing(this.arts[sprite.art][pose.art] ?? ""));
    }
  }

  // Elements of their own for a piece of SVG, which is parsed only once.
  drawing(svg) {
    if (!this.parsed.has(svg)) {
      const group = addGroup(byId("sprites"));
      group.innerHTML = svg;
      group.remove();
      this.parsed.set(svg, group);
    }
    return this.parsed.get(svg).cloneNode(true);
  }

  addCue(index, wrap = (art) => art) {
    const { x, y, art } = this.cues[index];
    const node = addGroup(byId("cues"));
    node.setAttribute("transform", `translate(${x} ${y})`);
    node.append(this.drawing(wrap(this.arts[art][0])));
    return node;
  }

  // Marks the next move alone. An index that is no cue's marks nothing.
  showCue(index) {
    byId("cues").replaceChildren();
    if (!this.cues[index]) return;
    const node = this.addCue(index);
    if (!isCalm()) node.animate({ opacity: [0, 0, 1] }, GLIDE_MILLISECONDS * 1.5);
    bringIntoView(node);
  }

  // Marks all the moves at once. A click on one calls `onTick` with its index.
  addPresses(moves, onTick) {
    this.presses = moves.map((move, index) => {
      const node = this.addCue(move.cue, (art) => `${TARGET}<g class="to-do">${art}</g>${TICKED}`);
      node.classList.add("press");
      node.addEventListener("click", () => onTick(index));
      return node;
    });
  }

  showPresses(isDone, current, follows) {
    this.presses.forEach((node, index) => {
      node.classList.toggle("done", isDone(index));
      node.classList.toggle("current", index === current);
    });
    if (follows && this.presses[current]) bringIntoView(this.presses[current]);
  }
}

function transformOf({ x, y, angle }) {
  return `translate(${x}px, ${y}px) rotate(${angle}deg)`;
}

function glide({ node, pose }, before) {
  // A piece that jumps must pass above the others.
  if (pose.x !== before.x || pose.y !== before.y) node.parentNode.append(node);
  const angle = pose.angle % 360;
  const turned = (pose.angle - before.angle) % 360;
  const transform = [transformOf({ ...before, angle: angle - turned }), transformOf({ ...pose, angle })];
  node.animate({ transform }, { duration: GLIDE_MILLISECONDS, easing: "ease-in-out" });
}

// Scrolls a board that is larger than the stage, and never the page.
function bringIntoView(node) {
  const view = byId("stage").getBoundingClientRect();
  const box = node.getBoundingClientRect();
  const offCentre = (low, high) => {
    const isInside = box[low] - EDGE_PIXELS >= view[low] && box[high] + EDGE_PIXELS <= view[high];
    return isInside ? 0 : (box[low] + box[high] - view[low] - view[high]) / 2;
  };
  byId("stage").scrollBy(offCentre("left", "right"), offCentre("top", "bottom"));
}

