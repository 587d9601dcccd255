// boardgame.io on Postgres with a small hidden-hand game: lay a card, draw two, discard one.
// Usage: DATABASE_URL=... node boardgame-server.js PORT

import { PostgresStore } from "bgio-postgres";
import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import { Server } from "boardgame.io/dist/cjs/server.js";

const DECK = Array.from({ length: 110 }, (_, index) => "RYGB"[index % 4] + ((index % 6) + 1));

const cards = {
  name: "cards",
  // With undo, the stored state would hold a copy of itself for every move of the turn.
  disableUndo: true,
  setup({ random }, { length }) {
    const stock = random.Shuffle(DECK);
    const hands = [stock.splice(0, 5), stock.splice(0, 5)];
    return { stock, hands, rows: [[], []], laid: 0, hasDrawn: false, movesLeft: length };
  },
  playerView: ({ G, playerID }) => ({
    ...G,
    stock: G.stock.length,
    hands: G.hands.map((hand, seat) => (String(seat) === playerID ? hand : hand.length)),
  }),
  moves: {
    lay({ G, playerID }, index) {
      if (G.hasDrawn || !G.hands[playerID][index]) return INVALID_MOVE;
      const row = G.rows[playerID];
      row.push(...G.hands[playerID].splice(index, 1));
      if (row.length > 6) G.stock.push(...row.splice(0));
      G.laid += 1;
      G.movesLeft -= 1;
    },
    draw({ G, playerID }) {
      if (G.hasDrawn) return INVALID_MOVE;
      G.hands[playerID].push(...G.stock.splice(0, G.laid + 1));
      G.hasDrawn = true;
      G.movesLeft -= 1;
    },
    discard({ G, playerID, events }, index) {
      if (!G.hasDrawn || !G.hands[playerID][index]) return INVALID_MOVE;
      G.stock.push(...G.hands[playerID].splice(index, 1));
      Object.assign(G, { laid: 0, hasDrawn: false, movesLeft: G.movesLeft - 1 });
      events.endTurn();
    },
  },
  endIf: ({ G, ctx }) => (G.movesLeft ? undefined : { winner: ctx.currentPlayer }),
};

const db = new PostgresStore(process.env.DATABASE_URL, { logging: false, pool: { max: 16 } });
const server = Server({ games: [cards], db, origins: [] });
// `port` goes to Node's `listen` as it is, and a bare number would open every interface.
await server.run({ port: { port: Number(process.argv[2]), host: "127.0.0.1" } });
