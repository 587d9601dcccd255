// Two clients of madn-server's API, who send one action in each request.

import { call } from "./http.js";

let gamesMade = 0;

/** Returns whether the game reached its end. */
export async function playGame({ url, players, timed, goesOn }) {
  const pair = [0, 1].map((seat) => (2 * gamesMade + seat) % players);
  gamesMade += 1;
  const ask = (seat, path, data) =>
    call(`${url}/api/v1/games/${path}`, data, { Authorization: `Bearer token${pair[seat - 1]}` });

  const { id } = await ask(1, "", { opponents: [{ player: `player${pair[1]}` }] });
  let game = await ask(2, `${id}/join/`, {});
  while (game.turn && goesOn()) {
    const { seat } = game.turn;
    // Nothing is pushed to a client, so each turn starts with a look. It is not counted.
    if (game.you.seat !== seat) game = await ask(seat, `${id}/`);
    const move = { version: game.version, actions: [choose(game.you.legal_actions)] };
    game = await timed(() => ask(seat, `${id}/moves/`, move));
  }
  return !game.turn;
}

function choose(legal) {
  const lay = legal.find((action) => /^(play|free)/.test(action));
  return lay ?? (legal.includes("draw") ? "draw" : "discard auto");
}
