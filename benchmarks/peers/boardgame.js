// boardgame.io, in memory: a match for each player, whose one move swaps two of 35 cells.
const { Server, SocketIO } = require("boardgame.io/server");

const swaps = {
  name: "swaps",
  disableUndo: true,
  setup: () => ({ cells: Array.from({ length: 35 }, (_, cell) => cell) }),
  moves: {
    swap: ({ G }, first, second) => {
      [G.cells[first], G.cells[second]] = [G.cells[second], G.cells[first]];
    },
  },
};

// The crowd answers no pings, so none is sent while it plays.
const transport = new SocketIO({
  socketOpts: { pingInterval: 3_600_000, perMessageDeflate: false },
});
const server = Server({ games: [swaps], origins: false, transport });
// `server.run` would listen on every interface.
const listener = server.app.listen(0, "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${listener.address().port}`);
});
