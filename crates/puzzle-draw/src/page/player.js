// Keeps the user's place, and answers the controls. The place is how often each move has been made.

// Browsers limit how often the address may change.
const ADDRESS_MILLISECONDS = 400;

const data = JSON.parse(byId("data").textContent);
const moves = rows(data.moves, "step", "times", "effect", "cue", "words", "note");
const steps = stepsOf(moves);
const ending = steps.at(-1);
const total = ending.before;
const board = new Board(data);
const list = new List(steps, { onChoose: choose, onTick: tick });

let made = moves.map(() => 0);
// The steps that were done one by one, so that Back undoes the latest, whatever their order.
let undoable = [];
let playTimer = null;
let addressTimer = null;
let knownHash = "";

// The rows of the list. Each has the `moves` of its step, as indexes. The last is the ending, which has none.
function stepsOf(moves) {
  const steps = [];
  let before = 0;
  moves.forEach((move, index) => {
    steps[move.step] ??= { before, moves: [], words: wordsOf(move, move.times), note: data.texts[move.note] };
    const step = steps[move.step];
    before += move.times;
    step.moves.push(index);
    step.after = before;
    step.numbers = numbering(step.before, step.after);
    step.canBeTicked = data.isMap;
  });
  steps.push({ before, moves: [], words: data.ending, note: "", numbers: "" });
  for (const step of steps) step.isWrong = step.before + 1 === data.wrongMove;
  return steps;
}

function numbering(before, after) {
  return after === before + 1 ? `${after}` : `${before + 1}–${after}`;
}

function wordsOf(move, times) {
  return data.texts[move.words] + (times > 1 ? ` ×${times}` : "");
}

// ---- The place

const countMade = () => made.reduce((sum, times) => sum + times, 0);
const nextMove = () => moves.findIndex((move, index) => made[index] < move.times);
const currentStep = () => moves[nextMove()]?.step ?? steps.length - 1;
const isDone = (step) => steps[step].moves.every((index) => made[index] === moves[index].times);

// Goes to the board after so many moves, or to the nearest one.
function goTo(count) {
  let left = Math.max(0, count);
  made = moves.map((move) => {
    const times = Math.min(left, move.times);
    left -= times;
    return times;
  });
  undoable = [];
  pause();
  show();
}

function setDone(step, done) {
  for (const index of steps[step].moves) made[index] = done ? moves[index].times : 0;
  undoable = undoable.filter((other) => other !== step);
  if (done && steps[step] !== ending) undoable.push(step);
}

function forward() {
  setDone(currentStep(), true);
  show();
}

function back() {
  const latest = undoable.at(-1) ?? moves[made.findLastIndex((times) => times > 0)]?.step;
  if (latest !== undefined) setDone(latest, false);
  show();
}

// On a map, a click beside a box must not wipe out the ticks.
function choose(step) {
  if (steps[step].canBeTicked) tick(step);
  else goTo(steps[step].before);
}

// The board and the list stay where the user has scrolled them.
function tick(step) {
  pause();
  setDone(step, !isDone(step));
  show({ follows: false });
}

// ---- Playing

function play() {
  if (countMade() === total) goTo(0);
  byId("play").ariaPressed = "true";
  playTimer = setTimeout(() => {
    forward();
    const step = steps[currentStep()];
    if (step === ending || step.isWrong) pause();
    else play();
  }, Number(byId("pace").value));
}

function pause() {
  clearTimeout(playTimer);
  playTimer = null;
  byId("play").ariaPressed = "false";
}

// ---- Showing

function show({ follows = true } = {}) {
  const next = moves[nextMove()];
  const counts = [];
  moves.forEach(({ effect }, index) => {
    counts[effect] = (counts[effect] ?? 0) + made[index];
  });
  showInstruction(next);
  showProgress();
  board.show(counts, next?.effect);
  if (data.isMap) board.showPresses(isDone, currentStep(), follows);
  else board.showCue(next?.cue);
  list.show(isDone, currentStep(), follows);
  addressTimer ??= setTimeout(writeAddress, ADDRESS_MILLISECONDS);
}

function showInstruction(next) {
  const step = steps[currentStep()];
  byId("instruction").classList.toggle("wrong", step.isWrong);
  byId("lead").textContent = leadOf(step);
  const words = next ? wordsOf(next, next.times - made[nextMove()]) : ending.words;
  byId("words").textContent = words;
  byId("words").style.setProperty("--letters", words.length);
  byId("note").textContent = next ? data.texts[next.note] : "";
}

function leadOf(step) {
  if (step === ending) return total > 0 ? "The end" : "The start";
  if (step.isWrong) return `Move ${step.after} is the mistake`;
  return "Next";
}

function showProgress() {
  const count = countMade();
  byId("count").textContent = `move ${count} of ${total}`;
  byId("slider").value = count;
  for (const id of ["first", "back"]) byId(id).ariaDisabled = count === 0;
  for (const id of ["next", "last"]) byId(id).ariaDisabled = count === total;
}

// Tells the style sheet how much room the largest of each thing needs.
function measure() {
  const most = (items, sizeOf) => items.reduce((most, item) => Math.max(most, sizeOf(item)), 0);
  const sizes = {
    "--width": data.width,
    "--height": data.height,
    "--note-lines": most(steps, (step) => step.note && step.note.split("\n").length),
    "--number-letters": most(steps, (step) => step.numbers.length),
    "--count-letters": `move ${total} of ${total}`.length,
  };
  for (const [name, size] of Object.entries(sizes)) document.body.style.setProperty(name, size);
}

// ---- The address, so that a reload keeps the place. A number cannot say which presses are ticked.

// The file may be written anew for another puzzle, which must not get these ticks.
const presses = () => `${data.cues} ${data.moves}`;

function writeAddress() {
  addressTimer = null;
  // The user has just asked for another move, and that event is on its way.
  if (location.hash !== knownHash) return;
  const ticks = data.isMap ? { made, presses: presses() } : null;
  history.replaceState(ticks, "", `#${countMade()}`);
  knownHash = location.hash;
}

function readAddress() {
  knownHash = location.hash;
  if (data.isMap && history.state?.presses === presses()) {
    made = history.state.made;
    undoable = [];
    show();
  } else {
    goTo(Math.round(Number(location.hash.slice(1))) || 0);
  }
}

// ---- The controls

const ACTIONS = {
  first: () => goTo(0),
  last: () => goTo(total),
  back: () => { pause(); back(); },
  next: () => { pause(); forward(); },
  play: () => (playTimer === null ? play() : pause()),
  "to-mistake": () => goTo(data.wrongMove - 1),
};
const KEYS = { Home: "first", End: "last", ArrowLeft: "back", ArrowRight: "next", " ": "play" };

function onKey(event) {
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
  // These have a use of their own for the key.
  const owners = event.key === " " ? "button, select, summary, [type=checkbox]" : "select";
  if (!KEYS[event.key] || isShortcut || event.target.closest(owners)) return;
  event.preventDefault();
  ACTIONS[KEYS[event.key]]();
}

// A control that was clicked gives up the focus, so that the space bar plays and does not click it again.
function onClick(event) {
  const isByPointer = event.detail > 0;
  if (isByPointer && document.activeElement !== byId("pace")) document.activeElement.blur();
}

for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
byId("slider").max = total;
byId("slider").addEventListener("input", (event) => goTo(Number(event.target.value)));
byId("pace").addEventListener("change", () => byId("pace").blur());
addEventListener("click", onClick);
addEventListener("keydown", onKey);
addEventListener("hashchange", readAddress);

document.body.classList.toggle("no-moves", total === 0);
byId("to-mistake").hidden = !data.wrongMove || total === 0;
if (data.isMap) board.addPresses(moves, tick);
measure();
readAddress();
