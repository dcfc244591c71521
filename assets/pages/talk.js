// The controls. reveal.js knows which step it is; the stage shows it.
const $ = (selector) => document.querySelector(selector);
const steps = [...document.querySelectorAll(".step")];
const canvas = $("#stage");
const clips = new Clips(steps.map((step) => +step.dataset.frames), +canvas.dataset.fps);
const stage = new Stage(canvas, clips);
const isPreview = /receiver/.test(location.search);
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const DRAG_PIXELS = 8;
const DRAG_SPAN = 0.6; // of the window, for a whole step

function clipArrived() {
  clips.arrived(document.currentScript.previousElementSibling);
}

function enter(step, forward) {
  if (forward && !stillness.matches) stage.show(step, 0, true);
  else stage.show(step, 1);
}

// Whether there was motion left to finish.
function finish() {
  if (isPreview || stage.share === 1 || Reveal.isOverview()) return false;
  stage.show(stage.step, 1);
  return true;
}

// Not reveal.js's own next, which returns to the middle of a lesson that was visited before.
function move(by) {
  const target = steps[steps.indexOf(Reveal.getCurrentSlide()) + by];
  if (!target) return;
  const { h, v } = Reveal.getIndices(target);
  Reveal.slide(h, v);
}

const advance = () => finish() || move(1);
const back = () => move(-1);
const replay = () => stage.show(stage.step, 0, true);
// By key code: space; →, ↓, Page Down, N; ←, ↑, Page Up, P, Backspace.
const keyboard = {
  32: (event) => (event.shiftKey ? back() : advance()),
  ...Object.fromEntries([39, 40, 34, 78].map((code) => [code, advance])),
  ...Object.fromEntries([37, 38, 33, 80, 8].map((code) => [code, back])),
};

function followReveal() {
  // A press in the speaker view arrives as a change of step.
  Reveal.on("beforeslidechange", (event) => {
    const step = steps.indexOf(Reveal.getSlide(event.indexh, event.indexv));
    if (step !== stage.step + 1 || !finish()) return;
    event.preventDefault();
    // The speaker view has already moved on, and comes back on hearing this.
    Reveal.dispatchEvent({ type: "resumed" });
  });
  Reveal.on("slidechanged", ({ currentSlide }) => {
    const step = steps.indexOf(currentSlide);
    if (step !== stage.step) enter(step, step === stage.step + 1 && !Reveal.isOverview());
  });
  Reveal.on("overviewshown", () => Reveal.configure({ keyboard: true }));
  Reveal.on("overviewhidden", () => Reveal.configure({ keyboard }));
  Reveal.addKeyBinding({ keyCode: 82, key: "R", description: "Replay this step" }, replay);
}

// Rightward or upward is forward, so that a point can be pulled the way that it moves.
function scrubByDragging() {
  canvas.onpointerdown = (down) => {
    if (down.button) return;
    let start = null;
    canvas.setPointerCapture(down.pointerId);
    canvas.onpointermove = (move) => {
      const [right, up] = [move.clientX - down.clientX, down.clientY - move.clientY];
      if (start === null && Math.hypot(right, up) < DRAG_PIXELS) return;
      start ??= stage.share;
      const share = start + (right / innerWidth + up / innerHeight) / DRAG_SPAN;
      stage.show(stage.step, Math.max(0, Math.min(1, share)));
    };
    canvas.onpointerup = canvas.onpointercancel = (end) => {
      canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = null;
      if (start === null && end.type === "pointerup") advance();
    };
  };
}

function setUpBar() {
  $("#back").onclick = back;
  $("#next").onclick = advance;
  $("#replay").onclick = replay;
  $("#overview").onclick = () => Reveal.toggleOverview();
  $("#speaker").onclick = () => Reveal.getPlugin("notes").open();
  $("#scrub").oninput = ({ target }) => stage.show(stage.step, +target.value);
  // A control that kept the focus would take the clicker's keys.
  $("#bar").onpointerup = () => setTimeout(() => document.activeElement.blur());
  stage.onchange = () => {
    $("#scrub").value = stage.share;
    $("#count").textContent = `${stage.step + 1} / ${steps.length}`;
  };
  let rest;
  addEventListener("pointermove", () => {
    document.body.classList.add("pointing");
    clearTimeout(rest);
    rest = setTimeout(() => document.body.classList.remove("pointing"), 1500);
  });
}

const isLinked = location.hash.length > 2;
document.body.classList.toggle("previewing", isPreview);
Reveal.initialize({
  width: 1920,
  height: 1080,
  margin: 0,
  maxScale: 10,
  center: false,
  controls: false,
  progress: false,
  hash: true,
  keyboard,
  touch: false,
  transition: "none",
  navigationMode: "linear",
  scrollActivationWidth: null,
  hideInactiveCursor: false,
  plugins: [RevealNotes],
}).then(() => {
  if (isPreview) return;
  enter(steps.indexOf(Reveal.getCurrentSlide()), !isLinked);
  followReveal();
  scrubByDragging();
  setUpBar();
  stage.onchange();
});
// The speaker view loads this page twice more, and needs none of the clips that follow.
if (isPreview) stop();
