// Two clients of boardgame.io. They speak its socket protocol directly, since its own client
// would run every move a second time, on the cores that the server needs.

import { io } from "socket.io-client";

import { call } from "./http.js";

/** Returns whether the game reached its end. */
export async function playGame({ url, length, timed, goesOn }) {
  const lobby = `${url}/games/cards`;
  const { matchID } = await call(`${lobby}/create`, { numPlayers: 2, setupData: { length } });
  const seats = [];
  for (const playerID of ["0", "1"]) {
    const joined = await call(`${lobby}/${matchID}/join`, { playerID, playerName: playerID });
    seats.push({ playerID, credentials: joined.playerCredentials });
  }
  let state;
  for (const seat of seats) {
    seat.socket = io(`${url}/cards`, { transports: ["websocket"], forceNew: true });
    seat.socket.emit("sync", matchID, seat.playerID, seat.credentials, 2);
    ({ state } = await next(seat.socket, "sync", () => true));
  }

  while (!state.ctx.gameover && goesOn()) {
    const { socket, playerID, credentials } = seats[state.ctx.currentPlayer];
    const type = state.G.hasDrawn ? "discard" : state.G.laid < 1 ? "lay" : "draw";
    const action = { type: "MAKE_MOVE", payload: { type, args: [0], playerID, credentials } };
    const version = state._stateID;
    state = await timed(() => {
      socket.emit("update", action, version, matchID, playerID);
      return next(socket, "update", (pushed) => pushed._stateID > version);
    });
  }
  for (const { socket } of seats) socket.close();
  return Boolean(state.ctx.gameover);
}

function next(socket, event, isWanted) {
  return new Promise((resolve) => {
    socket.on(event, function listen(_matchID, news) {
      if (!isWanted(news)) return;
      socket.off(event, listen);
      resolve(news);
    });
  });
}
