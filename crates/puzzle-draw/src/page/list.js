// Draws the list of steps. Only the rows in sight exist, so a long list opens as fast as a short one.

const ROW_PIXELS = parseFloat(getComputedStyle(document.documentElement).getPropertyValue("--row"));
// So many more rows are kept on each side, for a quick scroll and for the Tab key.
const SPARE_ROWS = 60;

function addElement(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

class List {
  // Each of `steps` has its `numbers`, `words` and `note`, and says if it `isWrong` or `canBeTicked`.
  constructor(steps, { onChoose, onTick }) {
    Object.assign(this, { steps, onChoose, onTick });
    this.rows = new Map();
    this.isDone = () => false;
    byId("list").style.height = `${steps.length * ROW_PIXELS}px`;
    byId("scroller").addEventListener("scroll", () => this.draw());
    addEventListener("resize", () => this.draw());
  }

  show(isDone, current, follows) {
    Object.assign(this, { isDone, current });
    if (follows) this.bringIntoView(current);
    this.draw();
  }

  // The rows after the current one matter most, so it goes near the top.
  bringIntoView(index) {
    const scroller = byId("scroller");
    const top = index * ROW_PIXELS - scroller.scrollTop;
    if (top < 0 || top + 2 * ROW_PIXELS > scroller.clientHeight) {
      scroller.scrollTop = (index - 1) * ROW_PIXELS;
    }
  }

  draw() {
    const { scrollTop, clientHeight } = byId("scroller");
    const first = Math.max(0, Math.floor(scrollTop / ROW_PIXELS) - SPARE_ROWS);
    const end = Math.min(this.steps.length, (scrollTop + clientHeight) / ROW_PIXELS + SPARE_ROWS);
    for (const [index, row] of this.rows) {
      if (index >= first && index < end) continue;
      row.remove();
      this.rows.delete(index);
    }
    for (let index = first; index < end; index++) {
      this.update(this.rows.get(index) ?? this.addRow(index), index);
    }
  }

  addRow(index) {
    const { numbers, words, note, isWrong, canBeTicked } = this.steps[index];
    const row = document.createElement("li");
    row.style.top = `${index * ROW_PIXELS}px`;
    row.classList.toggle("wrong", isWrong);
    if (canBeTicked) {
      addElement(row, "input", { type: "checkbox", ariaLabel: words, onchange: () => this.onTick(index) });
    }
    const button = addElement(row, "button", { onclick: () => this.onChoose(index) });
    addElement(button, "span", { className: "numbers", textContent: numbers });
    addElement(button, "span", { className: "words", textContent: isWrong ? `✗ ${words}` : words });
    // A note of several lines would only be cut short here.
    addElement(button, "span", { className: "note", textContent: note.includes("\n") ? "" : note });

    // Rows stay in order, for the Tab key and for screen readers.
    const previous = this.rows.get(index - 1);
    if (previous) previous.after(row);
    else byId("list").prepend(row);
    this.rows.set(index, row);
    return row;
  }

  update(row, index) {
    row.classList.toggle("done", this.isDone(index));
    row.classList.toggle("current", index === this.current);
    row.ariaCurrent = index === this.current ? "step" : null;
    const box = row.querySelector("input");
    if (box) box.checked = this.isDone(index);
  }
}

