// Buttons, slider, keys and the clock.

const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("game").textContent);
const timeline = new Timeline(game);
const board = new Board(byId("viewport"), game);
const scores = new Scores(timeline, byId("empires"));

/** At normal speed a small game shows each move, and a long one takes about 40 seconds. */
const MOVES_A_SECOND = Math.max(2, timeline.length / 40);

let played = 0;
/** The request for the next frame, while playing. */
let frame = null;

function show(moves) {
  played = Math.max(0, Math.min(timeline.length, moves));
  const [seat, text, square] = game.moves[played - 1] ?? [];
  board.show(timeline.owners(played), square ?? null);
  scores.show(played);

  const isAtEnd = played === timeline.length;
  const next = isAtEnd ? game.ending : `Seat ${game.moves[played][0] + 1} to move`;
  byId("status").textContent = played ? `Seat ${seat + 1}: ${text}. ${next}` : next;
  const round = played ? `, round ${Math.floor(timeline.rounds(played - 1)) + 1}` : "";
  const left = game.seats.filter((_, seat) => timeline.empire(seat, played).cells).length;
  const count = (number) => number.toLocaleString("en");
  byId("progress").value =
    `Move ${count(played)} of ${count(timeline.length)}${round}, ${count(left)} ${left === 1 ? "empire" : "empires"}`;
  byId("slider").value = played;
  // A disabled button would lose the focus, and with it the keys.
  for (const id of ["first", "back-round", "back"]) byId(id).ariaDisabled = played === 0;
  for (const id of ["last", "forward-round", "forward"]) byId(id).ariaDisabled = isAtEnd;
}

function pause() {
  cancelAnimationFrame(frame);
  frame = null;
  byId("play").textContent = "Play";
}

function play() {
  if (played === timeline.length) show(0);
  byId("play").textContent = "Pause";
  let due = played;
  let then = performance.now();
  frame = requestAnimationFrame(function tick(now) {
    // A tab that was hidden carries on where it was.
    const seconds = Math.max(0, Math.min(now - then, 500)) / 1000;
    due += seconds * MOVES_A_SECOND * byId("speed").value;
    then = now;
    if (due >= played + 1) show(Math.floor(due));
    if (played === timeline.length) pause();
    else frame = requestAnimationFrame(tick);
  });
}

function go(moves) {
  pause();
  show(moves);
}

const actions = {
  first: () => go(0),
  "back-round": () => go(timeline.afterRounds(Math.ceil(timeline.rounds(played)) - 1)),
  back: () => go(played - 1),
  play: () => (frame === null ? play() : pause()),
  forward: () => go(played + 1),
  "forward-round": () => go(timeline.afterRounds(Math.floor(timeline.rounds(played)) + 1)),
  last: () => go(timeline.length),
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select, #seat")) return;
  // Space presses whatever has the focus.
  if (event.key === " " && event.target.matches("button, [type=checkbox]")) return;
  const step = event.shiftKey ? "-round" : "";
  const keys = { Home: "first", End: "last", " ": "play", ArrowLeft: `back${step}`, ArrowRight: `forward${step}` };
  if (!(event.key in keys)) return;
  event.preventDefault();
  actions[keys[event.key]]();
});

byId("slider").addEventListener("input", (event) => go(event.target.valueAsNumber));
byId("zoom").addEventListener("change", (event) => board.zoom(event.target.value));
byId("follow").addEventListener("submit", (event) => {
  event.preventDefault();
  scores.follow(byId("seat").valueAsNumber - 1, true);
});
board.squares.addEventListener("click", (event) => {
  const seat = board.ownerAt(event);
  if (seat !== NOBODY && game.is_crowded) scores.follow(seat);
});

show(0);
