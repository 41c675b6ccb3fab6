// Plays the solution by moving the box and the player in the grid's picture.
function setUpPlayback(stage) {
  const SPEEDS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000]; // moves a second
  const PLEASANT_SECONDS = 300; // the first speed is the slowest that ends within this time
  const STEPS = { l: [-1, 0], u: [0, -1], r: [1, 0], d: [0, 1] };

  const [play, position, speed, progress, rate] =
    ["play", "position", "speed", "progress", "rate"].map((id) => document.getElementById(id));
  const moves = stage.dataset.moves;
  const format = (number) => number.toLocaleString("en");

  // How far a piece has come after each number of moves, so that seeking costs nothing.
  function track(selector, isMovedBy) {
    const x = new Int32Array(moves.length + 1);
    const y = new Int32Array(moves.length + 1);
    for (let i = 0; i < moves.length; i++) {
      const [right, down] = isMovedBy(moves[i]) ? STEPS[moves[i].toLowerCase()] : [0, 0];
      x[i + 1] = x[i] + right;
      y[i + 1] = y[i] + down;
    }
    return { element: stage.querySelector(selector), x, y };
  }

  const pieces = [track(".player", () => true), track(".box", (move) => "LURD".includes(move))];
  let played = 0; // moves; a fraction while a move is under way
  let frame = null; // the pending animation frame, while playing

  function show() {
    const done = Math.floor(played);
    const next = Math.min(done + 1, moves.length);
    const between = (values) => values[done] + (values[next] - values[done]) * (played - done);
    for (const { element, x, y } of pieces) {
      element.setAttribute("transform", `translate(${between(x)} ${between(y)})`);
    }
    position.value = done;
    progress.value = `move ${format(done)} of ${format(moves.length)}`;
    const perSecond = SPEEDS[speed.value];
    rate.value = `${format(perSecond)} ${perSecond === 1 ? "move" : "moves"} a second`;
    play.textContent = frame !== null ? "Pause" : played < moves.length ? "Play" : "Replay";
  }

  function advanceFrom(before) {
    frame = requestAnimationFrame((now) => {
      // A hidden tab gets no frames, and must not leap ahead when it comes back.
      const seconds = Math.min((now - (before ?? now)) / 1000, 0.25);
      played = Math.min(played + seconds * SPEEDS[speed.value], moves.length);
      frame = null;
      if (played < moves.length) advanceFrom(now);
      show();
    });
  }

  play.addEventListener("click", () => {
    if (frame === null) {
      if (played === moves.length) played = 0;
      advanceFrom(null);
    } else {
      cancelAnimationFrame(frame);
      frame = null;
      played = Math.floor(played);
    }
    show();
  });
  position.addEventListener("input", () => {
    played = Number(position.value);
    show();
  });
  speed.addEventListener("input", show);

  position.max = moves.length;
  speed.max = SPEEDS.length - 1;
  speed.value = SPEEDS.filter((each) => each < Math.max(5, moves.length / PLEASANT_SECONDS)).length;
  play.parentElement.hidden = false;
  show();
}

const playback = document.getElementById("playback");
if (playback) setUpPlayback(playback);
